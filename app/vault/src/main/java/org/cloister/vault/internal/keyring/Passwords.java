package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.vault.internal.password.PasswordBox;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.password.Stretch;

/**
 * The records that hold a vault's owner key under its password. They are signed, so a damaged or planted one is told
 * from a wrong password, and is refused before its costs are paid.
 */
public final class Passwords {
    /** Each can cost a password hash, and whoever plants a vault can sign any number. */
    private static final int MAX_RIVALS = 4;

    private final KeyringFolder keyring;
    private final RecordFolder folder;
    private final VaultKey vault;
    private final List<SignedRecord> records = new ArrayList<>();
    private final List<CloisterException> unread = new ArrayList<>();

    public Passwords(KeyringFolder keyring, VaultKey vault) throws IOException {
        this.keyring = keyring;
        this.folder = keyring.passwords();
        this.vault = vault;
        for (byte[] bytes : folder.readAll(unread).values()) {
            Envelope.parse(bytes)
                    .flatMap(envelope ->
                            envelope.verify(vault.id(), vault.owner().signingKey()))
                    .filter(record ->
                            record.is(Kind.PASSWORD) || record.tooNew().isPresent())
                    .ifPresent(records::add);
        }
    }

    /** The owner key, or empty if the password is wrong. */
    public Optional<SecretBytes> open(Engine engine, Stretch stretch, SecretBytes password) throws CloisterException {
        if (highest().size() > MAX_RIVALS) {
            throw CloisterException.damaged("A vault has more than " + MAX_RIVALS + " password files in use in "
                    + folder.path() + ". Move out all but the newest, or run `cloister recover`.");
        }
        for (SignedRecord record : highest()) {
            Fields fields = record.fields(Kind.PASSWORD);
            fields.check(fields.publicKeys(1).equals(vault.owner()));
            byte[] box = fields.end(fields.bytes(2, PasswordBox.BYTES));
            Optional<SecretBytes> ownerKey = PasswordBox.open(engine, stretch, password, purpose(), box);
            if (ownerKey.isPresent()) {
                return ownerKey;
            }
        }
        if (records.isEmpty()) {
            Obstacles.throwGravest(unread);
            throw CloisterException.syncing("The vault's password file has not arrived in " + folder.path()
                    + ". Let its folder finish syncing, then try again.");
        }
        return Optional.empty();
    }

    boolean exist() {
        return !records.isEmpty();
    }

    /** Writes a record for this password, and only then deletes those that it replaces. */
    public void replace(Engine engine, Stretch stretch, SecretBytes ownerKey, SecretBytes password) throws IOException {
        keyring.requireNothingNewerBy(vault);
        Obstacles.throwGravest(
                records.stream().flatMap(record -> record.tooNew().stream()).toList());
        try (Key signer = engine.importKey(ownerKey.expose())) {
            folder.write(new Draft(Kind.PASSWORD)
                    .after(highest())
                    .bytes(1, vault.owner().bytes())
                    .bytes(2, PasswordBox.seal(engine, stretch, password, purpose(), ownerKey))
                    .sign(vault.id(), engine, signer)
                    .bytes());
        }
        delete();
    }

    /** Deletes the records that were there when this was made. */
    public void delete() throws IOException {
        folder.delete(records.stream().map(SignedRecord::id).toList());
    }

    /** Ends a change of password that a crash cut short: the old record would still yield the key to the old one. */
    public void deleteReplaced() throws IOException {
        List<SignedRecord> highest = highest();
        folder.delete(records.stream()
                .filter(record -> !highest.contains(record))
                .map(SignedRecord::id)
                .toList());
    }

    /** Deletes the files that can never be read again. One that is still syncing stays. */
    public void deleteDamaged() throws IOException {
        for (Map.Entry<Id, List<Path>> claim : folder.list().entrySet()) {
            try {
                folder.read(claim.getKey(), claim.getValue());
            } catch (CloisterException e) {
                if (e.reason() == CloisterException.Reason.DAMAGED) {
                    folder.delete(List.of(claim.getKey()));
                }
            }
        }
    }

    /**
     * It names the owner key, so a box opens only for the key that it holds. Otherwise a former owner could sign a copy
     * of the present box with a key of their own, and the present password would vouch for that key.
     */
    private byte[] purpose() {
        return vault.context("owner-key", vault.owner().bytes()).bytes();
    }

    /** Several if the password was changed in two places at once; then each works until the next change. */
    private List<SignedRecord> highest() {
        long height = records.stream().mapToLong(SignedRecord::height).max().orElse(0);
        return records.stream().filter(record -> record.height() == height).toList();
    }
}
