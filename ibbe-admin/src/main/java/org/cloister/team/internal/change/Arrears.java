package org.cloister.team.internal.change;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.change.ForkedChanges.Claim;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Merge;

/**
 * What merges have taken out of a state though nobody removed it, and what is thus to be made again (R11).
 *
 * @param additions sorted, for the groups that lack anyone
 * @param enrolments each with an entry that names its approval
 * @param dropped the additions of the fork that was open when the changes were read, and that will not be made again
 */
public record Arrears(
        Map<Group, List<Address>> additions,
        Map<Device, LogEntry> enrolments,
        List<Merge.Addition> dropped,
        GrantArrears grants) {
    private static final int MAX_DEVICES = 64;

    /** Those of a team whose log is whole and not forked. */
    public static Arrears of(Team team) throws IOException {
        return of(new ForkedChanges(team), team.current());
    }

    /** The state follows every entry that the changes were read from. */
    static Arrears of(ForkedChanges changes, TeamState state) throws IOException {
        Map<Group, List<Address>> additions = new TreeMap<>(Comparator.comparing(Group::name));
        List<Merge.Addition> dropped = new ArrayList<>();
        Map<Id, Group> live = new LinkedHashMap<>();
        state.groups().forEach(group -> live.put(group.id(), group));
        for (Map.Entry<Id, Map<Address, Claim>> claims : changes.claims().entrySet()) {
            Group group = live.containsKey(claims.getKey())
                    ? live.get(claims.getKey())
                    : state.group(claims.getKey()).orElseThrow(() -> Fields.malformed(Kind.LOG_ENTRY));
            Predicate<Claim> stands = claim -> !group.deleted() && claim.stands();
            List<Address> due = whose(claims.getValue(), stands);
            List<Address> missing = GroupEdits.without(state.membersAmong(group, due), due);
            if (!missing.isEmpty()) {
                additions.put(group, missing);
            }
            List<Address> beaten = whose(claims.getValue(), stands.negate().and(Claim::isNews));
            if (!beaten.isEmpty()) {
                dropped.add(new Merge.Addition(group.name(), beaten));
            }
        }
        return new Arrears(additions, enrolmentsMissing(changes, state), dropped, changes.grantsMissingIn(state));
    }

    /** What a check says of them. In a two-person team the auditor may never approve, and that harms nobody. */
    public List<Finding> findings(KnownTeam known) {
        Path log = known.folder().log().path();
        String repair = ". An administrator must run `cloister team check --repair`.";
        List<Finding> findings = new ArrayList<>();
        for (Merge.Addition addition : summary()) {
            String out = "A merge of the team's log has taken out of " + addition.group() + ": "
                    + addition.people().stream().map(Address::text).collect(Collectors.joining(", "));
            findings.add(
                    known.charter().twoPerson()
                            ? Finding.Kind.AWAITS_AUDITOR.at(
                                    log,
                                    out + ". The auditor can approve them again with `cloister group add`, or an"
                                            + " administrator withdraw them with `cloister group remove`.")
                            : Finding.Kind.UNFINISHED_MERGE.at(log, out + repair));
        }
        for (Address owner : ownersOf(enrolments.keySet())) {
            findings.add(Finding.Kind.UNFINISHED_MERGE.at(
                    log, "A merge of the team's log has taken out a device of " + owner + repair));
        }
        for (GrantChange grant : grants.due()) {
            findings.add(Finding.Kind.AWAITS_AUDITOR.at(
                    log,
                    "A merge of the team's log has taken from " + grant.address() + ": " + grant.given()
                            + ". The auditor can grant that again with `cloister team grant`, or an administrator"
                            + " withdraw it with `cloister team ungrant`."));
        }
        return findings;
    }

    boolean awaits(Group group, Address address) {
        return Collections.binarySearch(additions.getOrDefault(group, List.of()), address) >= 0;
    }

    boolean awaits(Address address) {
        return additions.keySet().stream().anyMatch(group -> awaits(group, address))
                || ownersOf(enrolments.keySet()).contains(address)
                || grants.awaits(address);
    }

    List<Merge.Addition> summary() {
        return additions.entrySet().stream()
                .map(each -> new Merge.Addition(each.getKey().name(), each.getValue()))
                .toList();
    }

    static List<Address> ownersOf(Collection<Device> devices) {
        return GroupEdits.without(
                Set.of(),
                devices.stream().map(device -> device.identity().address()).toList());
    }

    private static Map<Device, LogEntry> enrolmentsMissing(ForkedChanges changes, TeamState state) throws IOException {
        Map<Device, LogEntry> missing = new LinkedHashMap<>();
        Map<Identity, Integer> added = new HashMap<>();
        for (Map.Entry<Device, LogEntry> enrolment : changes.enrolments().entrySet()) {
            Device device = enrolment.getKey();
            Person person = state.person(device.identity().address());
            if (person.identity().equals(device.identity())
                    && !person.owns(device)
                    && person.deliveries().size() + added.merge(device.identity(), 1, Integer::sum) <= MAX_DEVICES) {
                missing.put(device, enrolment.getValue());
            }
        }
        return missing;
    }

    private static List<Address> whose(Map<Address, Claim> claims, Predicate<Claim> wanted) {
        return claims.entrySet().stream()
                .filter(each -> wanted.test(each.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }
}
