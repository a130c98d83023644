package org.cloister.crypto.internal.model;

/**
 * The public side of one of a team's attribute epochs: all that sealing needs. An engine cannot tell whose it is, so
 * take it only from a record that the team signed. The arrays are not copied.
 *
 * @param team the team's id
 * @param id the epoch's id
 * @param publicKey the public key of both schemes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record AttributeEpoch(byte[] team, byte[] id, byte[] publicKey) {
    public static final int PUBLIC_KEY_BYTES = 1152;
    private static final int ID_BYTES = 32;

    public AttributeEpoch {
        if (team.length != ID_BYTES || id.length != ID_BYTES || publicKey.length != PUBLIC_KEY_BYTES) {
            throw new IllegalArgumentException("an id or the public key of an attribute epoch has the wrong size");
        }
    }
}
