package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.protect.Chunks;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ledger in step with one open file, under that file's lock. Before the first write in place the file is
 * announced as open; once it has been synced, its exact version is committed.
 */
final class Tracker {
    private final Scribe scribe;
    private final Guard guard;
    private Name name;
    private @Nullable String copyOf;

    /** The file that has been announced and not yet committed. */
    private @Nullable ChunkFile announced;

    Tracker(Scribe scribe, Guard guard, Name name, @Nullable String copyOf) {
        this.scribe = scribe;
        this.guard = guard;
        this.name = name;
        this.copyOf = copyOf;
    }

    void movedTo(Name newName) {
        name = newName;
        copyOf = null;
    }

    /** Refuses a file that the ledger does not allow here, and has its reads checked from now on. */
    void verify(ChunkFile file) throws IOException {
        if (announced != null ? !announced.equals(file) : !isAllowed(file)) {
            throw guard.differs(file.stored().path()).at(file.shownAs());
        }
    }

    void announce(ChunkFile file) throws IOException {
        scribe.announce(Map.of(name, List.of(new Version.Open(file.fingerprint()))));
        announced = file;
    }

    boolean hasAnnounced(ChunkFile file) {
        return file.equals(announced);
    }

    /** After a failure the file stays open in the ledger, until a later turn settles it. */
    void commit(ChunkFile file) throws IOException {
        boolean isDue = file.equals(announced) && file.stored().staysInPlace();
        announced = null;
        if (isDue) {
            Path payload = file.stored().path();
            file.stored().force();
            Recorder.syncName(StoredName.of(payload).payloadKind().isPresent() ? Disk.parentOf(payload) : payload);
            scribe.commit(Map.of(name, List.of(file.version(scribe.ledger()))));
        }
    }

    private boolean isAllowed(ChunkFile file) throws IOException {
        List<Version> versions = guard.allowed(name, copyOf);
        Id key = file.fingerprint();
        if (versions.contains(new Version.Open(key))) {
            file.holdTo(null, guard);
            return true;
        }
        List<Version.File> alike = versions.stream()
                .flatMap(version ->
                        version instanceof Version.File each && each.key().equals(key) && each.size() == file.size()
                                ? Stream.of(each)
                                : Stream.empty())
                .toList();
        Optional<Chunks> chunks = Chunks.expect(scribe.ledger(), file::readNonce, alike);
        chunks.ifPresent(expected -> file.holdTo(expected, guard));
        return chunks.isPresent();
    }
}
