package org.cloister.team.internal.check;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.log.Shelf;

/** One reading of every file in a team folder's log, packs included, which goes on past those that cannot be read. */
final class LogCheck {
    private final RecordCheck loose;
    private final Set<Id> packed = new HashSet<>();
    private final SortedMap<Path, CloisterException> unsound;

    LogCheck(Shelf shelf) throws IOException {
        loose = new RecordCheck(shelf.folder().log(), shelf.loose());
        unsound = new TreeMap<>(shelf.unopened());
        for (List<Pack> packs : List.of(shelf.parcels(), shelf.archives())) {
            for (Pack pack : packs) {
                try {
                    packed.addAll(pack.records().keySet());
                } catch (CloisterException e) {
                    unsound.put(pack.file(), e);
                }
            }
        }
    }

    RecordCheck loose() {
        return loose;
    }

    /** Whether a record is in a file that is sound throughout. */
    boolean has(Id id) {
        return packed.contains(id) || loose.has(id);
    }

    List<Finding> findings() throws CloisterException {
        List<Finding> findings = new ArrayList<>(loose.findings());
        for (Map.Entry<Path, CloisterException> pack : unsound.entrySet()) {
            findings.add(Finding.of(pack.getKey(), pack.getValue()));
        }
        return findings;
    }

    /** The packs that cannot be read, less a newer release's, and placeholders, which only need downloading. */
    List<Path> unsoundPacks() {
        return unsound.entrySet().stream()
                .filter(pack -> pack.getValue().reason() != CloisterException.Reason.UNSUPPORTED)
                .map(Map.Entry::getKey)
                .filter(file -> !RecordFolder.isPlaceholder(String.valueOf(file.getFileName())))
                .toList();
    }
}
