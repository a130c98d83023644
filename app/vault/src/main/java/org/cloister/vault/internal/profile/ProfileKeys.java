package org.cloister.vault.internal.profile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.vault.internal.password.PasswordBox;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.password.Stretch;
import org.jspecify.annotations.Nullable;

/**
 * The profile key, under which a profile's other keys are wrapped, and the auditor's key. The password is asked for
 * when a key is first needed, and is set then if the profile has none.
 */
public final class ProfileKeys implements AutoCloseable {
    /** Asks for the profile's password. */
    public interface Prompt {
        SecretBytes password(boolean isNew) throws IOException;
    }

    private static final byte[] PURPOSE = "profile".getBytes(US_ASCII);
    private static final Context AUDITOR = Context.of("auditor-key");

    private final Profile profile;
    private final Stretch stretch;
    private final Prompt prompt;
    private @Nullable SecretBytes profileKey;

    public ProfileKeys(Profile profile, Stretch stretch, Prompt prompt) {
        this.profile = profile;
        this.stretch = stretch;
        this.prompt = prompt;
    }

    /** The profile key in this engine. The caller closes it. */
    public synchronized Key profileKey(Engine engine) throws IOException {
        Path file = profile.keyFile();
        if (!Files.exists(file)) {
            close(); // Another process has reset the profile: nothing more may be wrapped under the old key.
        }
        if (profileKey == null) {
            try (SecretBytes password = prompt.password(!Files.exists(file))) {
                createOnce(file, () -> {
                    try (SecretBytes key = SecretBytes.random(Key.BYTES)) {
                        return keyRecord(engine, password, key);
                    }
                });
                profileKey = open(engine, password, read(file));
            }
        }
        return engine.importKey(profileKey.expose());
    }

    /** Asks for the present password even if the key is at hand, and replaces one file. */
    public void changePassword(Engine engine, Prompt newPassword) throws IOException {
        Path file = profile.keyFile();
        byte[] before = DurableFiles.readIfPresent(file)
                .orElseThrow(() -> CloisterException.invalidInput("The profile in " + profile.home()
                        + " has no password yet. It gets one when it first creates or joins a team."));
        try (SecretBytes password = prompt.password(false);
                SecretBytes key = open(engine, password, before);
                SecretBytes next = newPassword.password(true)) {
            byte[] after = keyRecord(engine, next, key);
            FolderLock.during(profile.home(), () -> {
                if (!Arrays.equals(before, DurableFiles.readIfPresent(file).orElse(null))) {
                    throw new IOException("Another program has just changed or reset this profile's password, so this"
                            + " change was not made. Try again.");
                }
                OwnerOnly.replace(file, after);
                return file;
            });
        }
    }

    /** The key with which this profile approves, in the teams that name it. The caller closes it. */
    public Key auditorKey(Engine engine) throws IOException {
        Path file = profile.auditorKeyFile();
        try (Key wrapping = profileKey(engine)) {
            createOnce(file, () -> {
                try (Key key = engine.generate()) {
                    return auditorRecord(engine, wrapping, key);
                }
            });
            Fields fields = Fields.of(Kind.AUDITOR_KEY, read(file));
            byte[] wrapped = fields.bytes(1);
            byte[] signer = fields.end(fields.bytes(2));
            return engine.unwrap(wrapping, AUDITOR, wrapped)
                    .filter(key -> Arrays.equals(signer, engine.publicKeys(key).signingKey()))
                    .orElseThrow(() -> Fields.malformed(Kind.AUDITOR_KEY));
        }
    }

    /** Makes this the auditor key of a profile that has none. */
    public void adoptAuditorKey(Engine engine, Key key) throws IOException {
        try (Key wrapping = profileKey(engine)) {
            createOnce(profile.auditorKeyFile(), () -> auditorRecord(engine, wrapping, key));
        }
    }

    @Override
    public synchronized void close() {
        if (profileKey != null) {
            profileKey.close();
            profileKey = null;
        }
    }

    private SecretBytes open(Engine engine, SecretBytes password, byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.PROFILE_KEY, record);
        return PasswordBox.open(engine, stretch, password, PURPOSE, fields.end(fields.bytes(1, PasswordBox.BYTES)))
                .orElseThrow(() -> CloisterException.wrongPassword("That is not the password of the profile in "
                        + profile.home() + ". It is the one that you chose when you first created or joined a"
                        + " team, not a vault's. If it is lost, see `cloister profile reset --help`."));
    }

    private static byte[] read(Path file) throws IOException {
        return DurableFiles.readIfPresent(file).orElseThrow(() -> new NoSuchFileException(file.toString()));
    }

    private static byte[] auditorRecord(Engine engine, Key wrapping, Key key) {
        return new Draft(Kind.AUDITOR_KEY)
                .bytes(1, engine.wrap(wrapping, AUDITOR, key))
                .bytes(2, engine.publicKeys(key).signingKey())
                .unsigned();
    }

    private byte[] keyRecord(Engine engine, SecretBytes password, SecretBytes key) throws CloisterException {
        return new Draft(Kind.PROFILE_KEY)
                .bytes(1, PasswordBox.seal(engine, stretch, password, PURPOSE, key))
                .unsigned();
    }

    /** Under the lock, so that two first uses at once cannot replace each other's key. */
    private void createOnce(Path file, FolderLock.Work<byte[]> content) throws IOException {
        if (!Files.exists(file)) {
            profile.create();
            FolderLock.during(profile.home(), () -> {
                if (!Files.exists(file)) {
                    OwnerOnly.replace(file, content.run());
                }
                return file;
            });
        }
    }
}
