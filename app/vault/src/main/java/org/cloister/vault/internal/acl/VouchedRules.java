package org.cloister.vault.internal.acl;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.Scribe;
import org.cloister.vault.internal.protect.State;
import org.cloister.vault.internal.protect.Version;
import org.jspecify.annotations.Nullable;

/**
 * Spares a protected vault the reading of a rule whose version its ledger names, and which has been read before. It goes by
 * the ledger as the last lookup of a path found it, so look the entry up first.
 */
final class VouchedRules {
    private static final int CACHED_GRANTS = 200_000;
    /** So that the rules of deleted files do not fill the cache. */
    private static final Duration UNUSED = Duration.ofSeconds(30);

    interface Source {
        Rule read() throws IOException;
    }

    private record Stored(Path record, Version version) {}

    private final VaultFileSystem whole;
    private final Cache<Stored, Rule> known = CacheBuilder.newBuilder()
            .expireAfterAccess(UNUSED)
            .maximumWeight(CACHED_GRANTS)
            .weigher((Stored _, Rule rule) -> 4 + rule.size())
            .build();

    VouchedRules(VaultFileSystem whole) {
        this.whole = whole;
    }

    Rule read(Path record, Source storage) throws IOException {
        Version version = versionOf(record);
        if (version == null) {
            return storage.read();
        }
        Stored stored = new Stored(record, version);
        Rule rule = known.getIfPresent(stored);
        if (rule == null) {
            rule = storage.read();
            if (version.equals(versionOf(record))) {
                known.put(stored, rule);
            }
        }
        return rule;
    }

    /** Null unless the ledger names exactly one state of the record. Reading it then says whether anything is wrong. */
    private @Nullable Version versionOf(Path record) throws IOException {
        Optional<Scribe> scribe = whole.scribe();
        if (scribe.isEmpty()) {
            return null;
        }
        try {
            State state = scribe.get().ledger().lastState();
            Version version = new Version.Folder("");
            for (Path name : record) {
                if (!(version instanceof Version.Folder folder)) {
                    return null;
                }
                List<Version> versions = state.versionsOf(new Name(folder.id(), name.toString()));
                version = versions.size() == 1 ? versions.getFirst() : null;
            }
            return version instanceof Version.File || Version.ABSENT.equals(version) ? version : null;
        } catch (CloisterException e) {
            return null;
        }
    }
}
