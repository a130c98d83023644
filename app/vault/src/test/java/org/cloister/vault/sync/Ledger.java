package org.cloister.vault.sync;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.cloister.team.internal.model.Address;

/** What the administrators did, and who must thus be in each group (R11). It asks the product nothing. */
final class Ledger {
    enum Deed {
        ADD,
        REMOVE,
        DELETE,
        RESET,
        EXPEL,
        GRANT,
        UNGRANT
    }

    /** Made in a log entry by someone who had the {@code known} ones. Null stands for every group, or for everyone. */
    private record Line(Deed deed, String group, Address person, String entry, Set<String> known) {
        boolean concerns(String someGroup, Address someone) {
            return (group == null || group.equals(someGroup)) && (person == null || person.equals(someone));
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final Links links = new Links();
    private final List<Path> forged = new ArrayList<>();

    Ledger(Machine atTheStart) throws IOException {
        String first = links.highestEntryOn(atTheStart, forged);
        Office.GROUPS_AT_FIRST.forEach((group, members) ->
                members.forEach(member -> lines.add(new Line(Deed.ADD, group, member, first, Set.of()))));
        Office.HOLDERS_AT_FIRST.forEach(
                holder -> lines.add(new Line(Deed.GRANT, Office.ATTRIBUTE, holder, first, Set.of())));
    }

    /** A forged entry may be as high as a true one, and must not be taken for it. */
    void noteForgery(Path file) {
        forged.add(file);
    }

    Set<String> linksOn(Machine machine) throws IOException {
        return links.on(machine);
    }

    /** Notes what a command has just done. Its own entry is the highest, even if it merged first. */
    void note(Machine machine, Deed deed, String group, Address person) throws IOException {
        String entry = links.highestEntryOn(machine, forged);
        lines.add(new Line(deed, group, person, entry, links.on(machine)));
    }

    /** By these entries: someone is in a group if each removal was undone by someone who knew of it. */
    boolean isMember(String group, Address person, Set<String> entries) {
        return stands(Deed.ADD, group, person, entries);
    }

    /** The attribute goes by the same rule. */
    boolean holds(Address person, Set<String> entries) {
        return stands(Deed.GRANT, Office.ATTRIBUTE, person, entries);
    }

    private boolean stands(Deed giving, String what, Address person, Set<String> entries) {
        List<Line> additions = find(entries, line -> line.deed() == giving && line.concerns(what, person));
        List<Line> removals = find(
                entries, line -> line.deed() != giving && line.deed() != Deed.RESET && line.concerns(what, person));
        return !additions.isEmpty()
                && removals.stream()
                        .allMatch(removal -> additions.stream()
                                .anyMatch(addition -> addition.known().contains(removal.entry())));
    }

    boolean hasVoided(Address person, Set<String> entries) {
        Set<Deed> voiding = Set.of(Deed.RESET, Deed.EXPEL);
        return !find(entries, line -> voiding.contains(line.deed()) && person.equals(line.person()))
                .isEmpty();
    }

    boolean isDeleted(String group, Set<String> entries) {
        return !find(entries, line -> line.deed() == Deed.DELETE && group.equals(line.group()))
                .isEmpty();
    }

    boolean hasAdditionBeyond(Address person, Set<String> entries) {
        return lines.stream()
                .anyMatch(line ->
                        line.deed() == Deed.ADD && person.equals(line.person()) && !entries.contains(line.entry()));
    }

    private List<Line> find(Set<String> entries, Predicate<Line> wanted) {
        return lines.stream()
                .filter(line -> entries.contains(line.entry()))
                .filter(wanted)
                .toList();
    }
}
