package org.cloister.team.internal.check;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.PackDraft;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.log.NamedObjects;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.publish.Collector;
import org.cloister.team.internal.publish.Spares;

/** Puts back into a team's folder the records that it has lost, or has only in a damaged file, objects before entries. */
final class Restoration {
    private final Team team;
    private final LogCheck log;
    private final SetAside aside;
    private final RecordCheck objects;

    Restoration(Team team, LogCheck log, SetAside aside) throws IOException {
        this.team = team;
        this.log = log;
        this.aside = aside;
        this.objects = new RecordCheck(team.known().folder().objects());
    }

    /** Takes the log newest first, and returns how many records it wrote. If much history is lost, it comes back packed. */
    int putBack(List<SignedRecord> entries) throws IOException {
        List<SignedRecord> lost = entries.stream()
                .filter(entry -> !log.has(entry.id()) || isStranded(entry))
                .toList();
        Set<Id> heads = team.heads().stream().map(head -> head.entry().id()).collect(Collectors.toSet());
        boolean packs = lost.size() > team.packing().collectAt();
        Map<Boolean, List<SignedRecord>> byPlace =
                lost.stream().collect(Collectors.partitioningBy(entry -> packs && !heads.contains(entry.id())));
        Map<Id, byte[]> history = new HashMap<>();
        int count = lost.size();
        ObjectSource source = Spares.ofEither(team);
        NamedObjects named = new NamedObjects(team, source);
        for (Id id : named.all()) {
            if (!log.has(id) && !objects.has(id) && !named.unread().containsKey(id)) {
                byte[] record = source.read(id);
                if (packs && Collector.isForArchive(record)) {
                    history.put(id, record);
                } else {
                    objects.putBack("", record, aside);
                }
                count++;
            }
        }
        List<SignedRecord> old = byPlace.getOrDefault(true, List.of());
        if (packs) {
            PackDraft.writeArchives(old, history, team.known().folder().log().path());
        }
        for (SignedRecord entry : byPlace.getOrDefault(false, List.of()).reversed()) {
            log.loose().putBack(TeamFolder.labelOf(entry), entry.bytes(), aside);
        }
        return count;
    }

    /** A head that only an archive holds stops writes until its successor comes. An administrator may say that none will. */
    private boolean isStranded(SignedRecord entry) {
        return team.known().isAdministered()
                && team.log().heads().contains(entry)
                && !team.log().isOutsideArchives(entry);
    }
}
