package org.cloister.vault.internal.acl;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Escort;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;

/**
 * Makes rules follow their entries, whoever moves or deletes those. A rule arrives before its file and leaves after it, so
 * a crash can leave a rule without a file but never the reverse (R8); and a rule that has no file grants nothing to the
 * next file of that name.
 */
final class RuleEscort implements Escort {
    private final VaultFileSystem whole;
    private final Rules rules;
    private final RuleLock lock;

    RuleEscort(VaultFileSystem whole, Rules rules, RuleLock lock) {
        this.whole = whole;
        this.rules = rules;
        this.lock = lock;
    }

    @Override
    public void beforeWriting(Path path) throws IOException {
        Path file = stored(path);
        if (file.getParent() == null || !rules.areInUse() || whole.find(file).isPresent()) {
            return;
        }
        Id key = rules.keyOfFile(file);
        if (rules.has(key)) {
            try (Closeable _ = lock.change()) {
                if (whole.find(file).isEmpty()) {
                    Rule left = leftAt(key, file);
                    change(key, left, left.restriction());
                }
            }
        }
    }

    @Override
    public void move(Path source, Path target, Step move) throws IOException {
        Path from = stored(source);
        Path to = stored(target);
        if (!rules.areInUse() || from.equals(to) || to.getParent() == null) {
            move.run();
            return;
        }
        whole.checkWritable();
        try (Closeable _ = lock.change();
                Closeable _ = lock.rearrange()) {
            if (whole.entry(from).kind() == Kind.FOLDER) {
                delete(to, move);
            } else {
                moveFile(from, to, move);
            }
        }
    }

    @Override
    public void delete(Path path, Step delete) throws IOException {
        Path entry = stored(path);
        if (!rules.areInUse()) {
            delete.run();
            return;
        }
        try (Closeable _ = lock.change();
                Closeable _ = lock.rearrange()) {
            Optional<Id> key = recordOf(entry);
            delete.run();
            if (key.isPresent()) {
                Durably.sync(whole, entry);
                rules.drop(key.get());
            }
        }
    }

    /**
     * Editors save by renaming a new file over the old, or the old one aside. So a file that nobody has set permissions
     * on takes those of the one that it replaces, and a name that did not inherit goes on not inheriting.
     */
    private void moveFile(Path from, Path to, Step move) throws IOException {
        Id fromKey = rules.keyOfFile(from);
        Id toKey = rules.keyOfFile(to);
        boolean replaces = whole.find(to).isPresent();
        Rule own = rules.read(fromKey, from);
        Rule before = replaces ? rules.read(toKey, to) : leftAt(toKey, to);
        Rule after = !own.isPlain() ? own : replaces ? before : own.inheriting(before.inherits());
        Rule meanwhile = replaces ? before.meet(after) : after;

        change(toKey, before, meanwhile);
        try {
            move.run();
        } catch (IOException e) {
            try {
                if (whole.find(from).isPresent()) {
                    change(toKey, meanwhile, before);
                }
            } catch (IOException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
        if (own.equals(Rule.BLANK) && meanwhile.equals(after)) {
            return;
        }
        Durably.sync(whole, to);
        Durably.sync(whole, from);
        change(toKey, meanwhile, after);
        if (!own.inherits() && Disk.parentOf(from).equals(Disk.parentOf(to))) {
            change(fromKey, own, own.restriction());
        } else {
            rules.drop(fromKey);
        }
    }

    /** The key of an entry that has a record. What is damaged can still be deleted: a rule that is left does no harm. */
    private Optional<Id> recordOf(Path path) throws IOException {
        try {
            Optional<Entry> entry = whole.find(path);
            if (entry.isEmpty() || path.getParent() == null) {
                return Optional.empty();
            }
            Id key = rules.keyOf(entry.get());
            return rules.has(key) ? Optional.of(key) : Optional.empty();
        } catch (CloisterException e) {
            return Optional.empty();
        }
    }

    /** The rule of a name that has no file. A damaged one is replaced by one that lets nobody in. */
    private Rule leftAt(Id key, Path file) throws IOException {
        try {
            return rules.read(key, file);
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.DAMAGED) {
                throw e;
            }
            rules.write(key, Rule.CLOSED);
            return Rule.CLOSED;
        }
    }

    private void change(Id key, Rule present, Rule wanted) throws IOException {
        if (!wanted.equals(present)) {
            rules.write(key, wanted);
        }
    }

    private Path stored(Path path) {
        return whole.getPath(path.toString());
    }
}
