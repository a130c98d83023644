package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.team.internal.change.Docket;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.check.LogAudit;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.PendingRequest;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.vault.internal.model.Watch;

/**
 * What anyone in a team can see of it, with no password. Each call reads the team folder anew, and refuses to answer
 * from one that is behind; only {@link #status} answers then, and says so.
 */
public final class TeamView {
    /** Someone with at least one device. */
    public record Enrolled(Address address, int devices) {}

    /** Someone with a device, with a grant, or with both. */
    public record Person(Address address, int devices, Holding holding) {
        /** By address. */
        static List<Person> listOf(List<Enrolled> members, Map<Address, Holding> holdings) {
            SortedMap<Address, Person> people = new TreeMap<>();
            holdings.forEach((address, holding) -> people.put(address, new Person(address, 0, holding)));
            for (Enrolled each : members) {
                Holding holding = holdings.getOrDefault(each.address(), Holding.NONE);
                people.put(each.address(), new Person(each.address(), each.devices(), holding));
            }
            return List.copyOf(people.values());
        }
    }

    /** A group and its size. */
    public record GroupSummary(String name, int members) {}

    private final Workspace workspace;
    private final KnownTeam known;

    TeamView(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
    }

    public String name() {
        return known.name();
    }

    public Code code() {
        return known.code();
    }

    public Path folder() {
        return known.folder().path();
    }

    boolean isAdministered() {
        return known.isAdministered();
    }

    /** Whether this profile holds the key of the team's auditor. */
    public boolean isAudited() throws IOException {
        return workspace.profile().audits(known);
    }

    public Duties duties() throws IOException {
        return new Duties(isAdministered(), isAudited(), known.charter().twoPerson());
    }

    /** Whether a fork is all that keeps the team from being read, so that a merge would end that. */
    public boolean isForked() throws IOException {
        return Team.read(known).isForked();
    }

    public TeamStatus status() throws IOException {
        return TeamStatuses.of(known, isAudited());
    }

    public List<Enrolled> members() throws IOException {
        return current().enrolled().stream()
                .map(person -> new Enrolled(
                        person.identity().address(), person.deliveries().size()))
                .toList();
    }

    /** Those who have been granted anything. They need not have enrolled. */
    public SortedMap<Address, Holding> holdings() throws IOException {
        return current().grants().holdings();
    }

    public List<Person> people() throws IOException {
        return Person.listOf(members(), holdings());
    }

    public boolean isEnrolled(Address address) throws IOException {
        return !current().person(address).deliveries().isEmpty();
    }

    /** Those of these people who have no enrolled device, in the same order. */
    public List<Address> unenrolled(Collection<Address> people) throws IOException {
        Set<Address> enrolled = members().stream()
                .filter(member -> member.devices() > 0)
                .map(Enrolled::address)
                .collect(Collectors.toSet());
        return people.stream().filter(person -> !enrolled.contains(person)).toList();
    }

    public List<PendingRequest> requests() throws IOException {
        return new Enrolment(known).pending(current());
    }

    /** What a separate auditor has approved, and {@link Administration#issue} would do with it. */
    public Approvals approvals() throws IOException {
        Team team = Team.read(known);
        return new Docket(team, team.current()).summary();
    }

    public List<GroupSummary> groups() throws IOException {
        return current().groups().stream()
                .map(group -> new GroupSummary(group.name(), group.size()))
                .toList();
    }

    /** A group's members, sorted. */
    public List<Address> membersOf(String group) throws IOException {
        TeamState state = current();
        return state.members(state.groupNamed(group));
    }

    /** Everything that was done, oldest first. It answers during a fork too. */
    public List<TeamEvent> log() throws IOException {
        return new History(Team.read(known)).events();
    }

    /** The same one by one, with every signature, height and approval verified. Returns what failed. */
    public List<Finding> auditLog(Consumer<TeamEvent> reader) throws IOException {
        Team team = Team.read(known);
        new History(team).forEachEvent(reader);
        return LogAudit.findings(team);
    }

    public Watch<TeamOverview> watchOverview() {
        return new Watch<>(this::signals, this::overview, _ -> true);
    }

    public Watch<List<Address>> watchMembersOf(String group) {
        return new Watch<>(this::signals, () -> membersOf(group), _ -> true);
    }

    public Watch<List<TeamEvent>> watchLog() {
        return new Watch<>(this::signals, this::log, _ -> true);
    }

    public TeamPreviews preview() {
        return new TeamPreviews(known);
    }

    /** How this profile lets people in: at once as an administrator, or by approvals as a separate auditor. */
    public Admission admit() throws IOException {
        boolean hasOwnSay = known.isAdministered() && !known.charter().twoPerson();
        return isAudited() && !hasOwnSay ? new Auditing(workspace, known) : administer();
    }

    /** Refuses unless this profile holds the team's authority. */
    public Administration administer() throws CloisterException {
        new Roles(workspace, known).requireAdministrator();
        return new Administration(workspace, known);
    }

    public Attesting attesting() {
        return new Attesting(workspace, known);
    }

    public Certificates certificates() {
        return new Certificates(workspace, known);
    }

    public Machines machines() {
        return new Machines(workspace, known);
    }

    public Replicating replicating() {
        return new Replicating(workspace, known);
    }

    /** The folders in which every change to the team shows, this profile's own device included. */
    List<Path> signals() {
        return List.of(
                folder(),
                folder().resolve("log"),
                folder().resolve("requests"),
                folder().resolve("approvals"),
                folder().resolve("trust"),
                known.home());
    }

    KnownTeam known() {
        return known;
    }

    /** The groups come first: a folder that is gone should be told as that, and not as one missing file. */
    private TeamOverview overview() throws IOException {
        List<GroupSummary> groups = groups();
        return new TeamOverview(status(), members(), holdings(), requests(), approvals(), groups);
    }

    private TeamState current() throws IOException {
        return Team.read(known).current();
    }
}
