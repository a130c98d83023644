package org.cloister.vault.sync;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.vault.Packs;
import org.cloister.vault.Story;

/**
 * Says when R12 binds a writer, from what was done and from the files on the writer's disk. It asks the
 * product nothing.
 */
final class Access {
    /** Mal has a way in through a group while both hold. */
    enum Tie {
        MAL_IS_MEMBER,
        VAULT_IS_SHARED
    }

    /** A tie that was made or cut, in a log entry or access list, by someone who had the {@code known} ones. */
    private record Change(Tie tie, String group, boolean isMade, String record, Set<String> known) {}

    private static final Pattern LINK = Pattern.compile("(?<=/log/\\d{10}-|/list-)[0-9a-f]{64}");

    private final List<Change> changes = new ArrayList<>();
    private final Map<Machine, Set<String>> arrived = new HashMap<>();

    Access(Machine atTheStart) throws IOException {
        String first = linksOn(atTheStart).iterator().next();
        changes.add(new Change(Tie.VAULT_IS_SHARED, "finance", true, first, Set.of()));
        for (String group : Office.MALS_GROUPS) {
            changes.add(new Change(Tie.MAL_IS_MEMBER, group, true, first, Set.of()));
        }
    }

    /** Runs a step that makes or cuts a tie. It counts if it left a record, even if it then failed. */
    void change(Machine machine, Tie tie, String group, boolean isMade, Story.Step step) throws IOException {
        Set<String> before = linksOn(machine);
        try {
            step.run();
        } finally {
            for (String record : linksOn(machine)) {
                if (!before.contains(record)) {
                    changes.add(new Change(tie, group, isMade, record, before));
                }
            }
        }
    }

    /** Whether the news on this machine shuts Mal out, and no add or share elsewhere may have let them in again. */
    boolean shutsMalOut(Machine machine) throws IOException {
        Set<String> links = linksOn(machine);
        List<Change> reached = new ArrayList<>();
        for (Change change : changes) {
            if (links.contains(change.record())) {
                reached.add(change);
            } else if (change.isMade() && Office.MALS_GROUPS.contains(change.group())) {
                return false;
            }
        }
        return Office.MALS_GROUPS.stream()
                .noneMatch(group ->
                        holds(Tie.MAL_IS_MEMBER, group, reached) && holds(Tie.VAULT_IS_SHARED, group, reached));
    }

    /** A tie holds if someone made it who knew of every cut. */
    private static boolean holds(Tie tie, String group, List<Change> changes) {
        List<Change> ofTie = changes.stream()
                .filter(change -> change.tie() == tie && change.group().equals(group))
                .toList();
        Set<String> cuts = ofTie.stream()
                .filter(change -> !change.isMade())
                .map(Change::record)
                .collect(Collectors.toSet());
        return ofTie.stream()
                .anyMatch(change -> change.isMade() && change.known().containsAll(cuts));
    }

    /** The log entries and access lists that have ever arrived: in a whole pack, or loose if only in part. */
    private Set<String> linksOn(Machine machine) throws IOException {
        Set<String> links = arrived.computeIfAbsent(machine, _ -> new HashSet<>());
        for (Path folder : List.of(machine.team.resolve("log"), machine.vault.resolve("keyring"))) {
            for (Path file : Story.filesIn(folder)) {
                String name = file.toString().replace("/.", "/");
                if (name.endsWith(".tmp") || name.endsWith(".partial")) {
                    continue;
                }
                if (Pack.isNamedAsOne(file)) {
                    Packs.recordsIn(file).stream()
                            .filter(Kind.LOG_ENTRY::isClaimedBy)
                            .forEach(entry -> links.add(Id.hash(entry).toString()));
                } else {
                    LINK.matcher(name).results().map(MatchResult::group).forEach(links::add);
                }
            }
        }
        return Set.copyOf(links);
    }
}
