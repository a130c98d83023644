package org.cloister.crypto.internal.record;

import java.util.Locale;

/** Every kind of record that Java reads or writes. Numbers are never reused; those below 128 are signed. */
public enum Kind {
    CHARTER(1),
    LOG_ENTRY(2),
    GROUP_EPOCH(3),
    DELIVERY(4),
    REQUEST(5),
    APPROVAL(6),
    CLAIM(7),
    CERTIFICATE(8),
    PERMIT(9),
    ATTRIBUTE_EPOCH(10),
    ACCESS_LIST(16),
    GRANT(17),
    VAULT_EPOCH(18),
    PASSWORD(19),
    SUCCESSION(20),
    POLICY_GRANT(21),
    MACHINE_RECORD(23),
    TLS_ROOT(33),
    TLS_LEAF(34),
    TLS_REVOCATION(35),
    POWERS(128),
    BRANCH(129),
    LEAF(130),
    GROUP(131),
    PERSON(132),
    MANIFEST(133),
    PARTITION(134),
    CHANGE(135),
    ROSTER(136),
    SEALED_AUTHORITY(137),
    EVIDENCE(139),
    REPLICATION_REQUEST(140),
    BACKUP(141),
    RETIRED_KEY(144),
    PACK_COVER(147),
    STREAM_HEADER(150),
    HOLDER(151),
    KEY_PAGE(152),
    KEY_RUN(153),
    PROFILE_KEY(160),
    AUDITOR_KEY(161),
    KNOWN_TEAM(162),
    DEVICE(163),
    KEPT_GROUP_KEY(164),
    PLACE(165),
    RECEIVER(166),
    BACKUP_NOTE(167),
    PACKING(168),
    KEY_CHECK(169),
    LISTED_VAULT(170),
    WINDOW(171),
    MACHINE(175),
    CHALLENGE(176),
    KEY_REQUEST(177),
    KEY_REPLY(178),
    MONITOR_PROOF(179),
    ANCHOR_TPM(180),
    PERMISSIONS(190);

    static final int FIRST_UNSIGNED = 128;

    private final int code;

    Kind(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }

    /** Whether the bytes claim to be a record of this kind. Nothing else about them is checked. */
    public boolean isClaimedBy(byte[] record) {
        return Preamble.of(record).filter(preamble -> preamble.kind() == code).isPresent();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
