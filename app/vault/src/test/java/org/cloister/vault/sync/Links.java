package org.cloister.vault.sync;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.vault.internal.usecase.Packs;
import org.cloister.vault.internal.usecase.Story;

/** The log entries and access lists that have ever arrived on each machine: in a whole pack, or loose if only in part. */
final class Links {
    private static final Pattern LINK = Pattern.compile("(?:/log/(\\d{10})|/list)-([0-9a-f]{64})");

    /** With each entry's height, and -1 for a list. */
    private final Map<Machine, Map<String, Long>> arrived = new HashMap<>();

    Set<String> on(Machine machine) throws IOException {
        return Set.copyOf(scan(machine).keySet());
    }

    String highestEntryOn(Machine machine, List<Path> forged) throws IOException {
        return scan(machine).entrySet().stream()
                .filter(link ->
                        forged.stream().noneMatch(file -> file.toString().contains(link.getKey())))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    private Map<String, Long> scan(Machine machine) throws IOException {
        Map<String, Long> links = arrived.computeIfAbsent(machine, _ -> new HashMap<>());
        for (Path folder : List.of(machine.team.resolve("log"), machine.vault.resolve("keyring"))) {
            for (Path file : Story.filesIn(folder)) {
                String name = file.toString().replace("/.", "/");
                Matcher link = LINK.matcher(name);
                if (name.endsWith(".tmp") || name.endsWith(".partial")) {
                    continue;
                }
                if (Pack.isNamedAsOne(file)) {
                    Packs.recordsIn(file).stream()
                            .filter(Kind.LOG_ENTRY::isClaimedBy)
                            .flatMap(entry -> Envelope.parse(entry).stream())
                            .forEach(entry -> links.put(entry.id().toString(), entry.allegedHeight()));
                } else if (link.find()) {
                    links.put(link.group(2), link.group(1) == null ? -1 : Long.parseLong(link.group(1)));
                }
            }
        }
        return links;
    }
}
