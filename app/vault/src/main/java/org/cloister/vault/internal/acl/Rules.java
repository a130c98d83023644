package org.cloister.vault.internal.acl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.Reserved;
import org.cloister.vault.internal.fs.VaultFileSystem;

/**
 * The stored rules, a small file of the vault each. A folder's is found by the folder's id, which no move changes and no
 * other folder ever gets; a file's by its folder's id and its name. Every change counts at once.
 * Writers hold the {@link RuleLock}.
 */
public final class Rules {
    static final String FOLDER = Reserved.FOLDER + "/permissions";

    private final VaultFileSystem whole;
    private final ContentFolders folders;
    private final VouchedRules vouched;

    Rules(VaultFileSystem whole) {
        this.whole = whole;
        this.folders = new ContentFolders(whole);
        this.vouched = new VouchedRules(whole);
    }

    public static Id keyOfFolder(String id) {
        return Id.hash(Context.of("permissions-of-folder", id.getBytes(UTF_8)));
    }

    static Id keyOfFile(String folderId, Path file) {
        return Id.hash(Context.of(
                "permissions-of-file",
                folderId.getBytes(UTF_8),
                Disk.nameOf(file).getBytes(UTF_8)));
    }

    /** The key that a file at this path has, or would have. */
    Id keyOfFile(Path file) throws IOException {
        return keyOfFile(folders.idOf(Disk.parentOf(file)), file);
    }

    /** The key of a sound entry. */
    public Id keyOf(Entry entry) throws IOException {
        return entry.kind() == Kind.FOLDER ? keyOfFolder(folders.idOf(entry.path())) : keyOfFile(entry.path());
    }

    /** Whether the vault has ever had permissions. */
    boolean areInUse() throws IOException {
        return whole.find(whole.getPath(Reserved.FOLDER)).isPresent();
    }

    boolean has(Id key) throws IOException {
        try {
            return whole.find(fileOf(key)).isPresent();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** The rule with this key, which is that of the entry at this path. */
    public Rule read(Id key, Path entry) throws IOException {
        try {
            return readFile(fileOf(key), key);
        } catch (NoSuchFileException e) {
            return Rule.BLANK;
        } catch (CloisterException e) {
            String advice = switch (e.reason()) {
                case DAMAGED -> "They are damaged. Run `cloister check`; `cloister acl reset` gives it new ones.";
                case SYNCING -> "They are still syncing. Try again when the sync has finished.";
                default -> e.getMessage();
            };
            throw new CloisterException(e.reason(), "The permissions of " + entry + " cannot be read. " + advice, e);
        }
    }

    /** The same, faster, for an entry that has just been looked up. */
    Rule ofFound(Id key, Path entry) throws IOException {
        return vouched.read(fileOf(key), () -> read(key, entry));
    }

    Rule readFile(Path file, Id key) throws IOException {
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            return Rule.read(key, in.readNBytes(Preamble.MAX_LENGTH + 1));
        }
    }

    static boolean isNewer(Entry record) throws IOException {
        if (record.problem() != null || record.kind() != Kind.FILE) {
            return false;
        }
        try (InputStream in = Files.newInputStream(record.path(), NOFOLLOW_LINKS)) {
            return Preamble.refusalOfNewer(in.readNBytes(Preamble.BYTES)).isPresent();
        } catch (CloisterException _) {
            return false;
        }
    }

    /** Atomic and durable. */
    public void write(Id key, Rule rule) throws IOException {
        if (rule.equals(Rule.BLANK)) {
            whole.checkWritable();
            if (drop(key)) {
                Durably.sync(whole, fileOf(key));
            }
            return;
        }
        Durably.makeReserved(whole, FOLDER);
        try (Replacement out = whole.replace(fileOf(key))) {
            out.write(ByteBuffer.wrap(rule.bytes(key)));
            out.commit(null);
        }
    }

    /** Deletes the record of an entry that is gone, and tells whether there was one. A power cut may bring it back. */
    boolean drop(Id key) throws IOException {
        return has(key) && Files.deleteIfExists(fileOf(key));
    }

    private Path fileOf(Id key) {
        return whole.getPath(FOLDER, key.toString());
    }
}
