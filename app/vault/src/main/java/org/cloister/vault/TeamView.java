package org.cloister.vault;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Finding;
import org.cloister.team.Address;
import org.cloister.team.Approvals;
import org.cloister.team.Code;
import org.cloister.team.Departure;
import org.cloister.team.GroupSync;
import org.cloister.team.MemberList;
import org.cloister.team.Oversight;
import org.cloister.team.PendingRequest;
import org.cloister.team.TeamEvent;
import org.cloister.team.internal.Departures;
import org.cloister.team.internal.Docket;
import org.cloister.team.internal.Enrolment;
import org.cloister.team.internal.GroupEdits;
import org.cloister.team.internal.History;
import org.cloister.team.internal.KnownTeam;
import org.cloister.team.internal.LogAudit;
import org.cloister.team.internal.OwnDevice;
import org.cloister.team.internal.Team;
import org.cloister.team.internal.TeamState;
import org.cloister.team.internal.TrustFolder;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Person;
import org.cloister.vault.TeamStatus.Standing;
import org.jspecify.annotations.Nullable;

/**
 * What anyone in a team can see of it, with no password. Each call reads the team folder anew, and refuses to answer
 * from one that is behind; only {@link #status} answers then, and says so.
 */
public final class TeamView {
    /** Someone with at least one device. */
    public record Enrolled(Address address, int devices) {}

    /** A group and its size. */
    public record GroupSummary(String name, int members) {}

    /**
     * What adding a list of people to a group would do.
     *
     * @param members those who are in the group already
     * @param notes on what the list's reader skipped, which the caller must show
     */
    public record Addition(List<Address> newcomers, List<Address> members, List<String> notes) {}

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
        return Charter.codeOf(known.id());
    }

    public Path folder() {
        return known.folder().path();
    }

    public boolean isAdministered() {
        return known.isAdministered();
    }

    /** Whether this profile holds the key of the team's auditor. */
    public boolean isAudited() throws IOException {
        return workspace.profile().audits(known);
    }

    public Oversight oversight() {
        return new Oversight(known.charter().auditorKey(), known.charter().twoPerson());
    }

    public TeamStatus status() throws IOException {
        Team team = Team.read(known);
        TeamState state = team.newest();
        Optional<OwnDevice> own = OwnDevice.of(known);
        Charter charter = known.charter();
        TrustFolder trust = new TrustFolder(known);
        Protection protection = Protection.of(known, trust);
        return new TeamStatus(
                charter.name(),
                folder(),
                code(),
                charter.created(),
                charter.engine(),
                protection.isProtected(),
                protection.sentence(),
                protection.certificate(),
                Survival.of(known, isAudited(), trust),
                trust.replications(),
                known.isAdministered(),
                own.isEmpty() ? null : describe(own.get().device(), state),
                state.entry().height() + 1,
                team.obstacle().map(CloisterException::getMessage).orElse(null));
    }

    public List<Enrolled> members() throws IOException {
        return current().enrolled().stream()
                .map(person -> new Enrolled(
                        person.identity().address(), person.deliveries().size()))
                .toList();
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

    /**
     * What {@link Administration#addToGroup} would do.
     *
     * @param group null for one that is yet to be created
     */
    public Addition previewAddition(@Nullable String group, MemberList people) throws IOException {
        TeamState state = current();
        Set<Address> members =
                group == null ? Set.of() : state.membersAmong(state.groupNamed(group), people.addresses());
        return new Addition(
                people.addresses().stream()
                        .filter(each -> !members.contains(each))
                        .toList(),
                people.addresses().stream().filter(members::contains).toList(),
                people.notes());
    }

    /** What {@link Administration#remove} would take from these people. */
    public List<Departure> previewRemoval(List<Address> people) throws IOException {
        return Departures.of(Team.read(known), people);
    }

    /** What it would take to make a group match a list. */
    public GroupSync previewSync(String group, Collection<Address> list) throws IOException {
        TeamState state = current();
        return GroupEdits.sync(state, state.groupNamed(group), list);
    }

    /** How this profile lets people in: at once as an administrator, or by approvals as a separate auditor. */
    public Admission admit() throws IOException {
        boolean hasOwnSay = known.isAdministered() && !known.charter().twoPerson();
        return isAudited() && !hasOwnSay ? new Auditing(workspace, known) : administer();
    }

    /** Refuses unless this profile holds the team's authority. */
    public Administration administer() throws CloisterException {
        if (!known.isAdministered()) {
            throw CloisterException.noAccess(
                    "This profile does not administer " + known.name() + ". Ask the team's administrator to do this.");
        }
        return new Administration(workspace, known);
    }

    public Attesting attesting() {
        return new Attesting(workspace, known);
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
        return new TeamOverview(status(), members(), requests(), approvals(), groups);
    }

    private TeamStatus.Device describe(Device device, TeamState state) throws IOException {
        Person person = state.person(device.identity().address());
        Standing standing = person.owns(device)
                ? Standing.ENROLLED
                : person.identity().equals(device.identity()) ? Standing.PENDING : Standing.VOIDED;
        return new TeamStatus.Device(device.identity().address(), device.code(known.id()), standing);
    }

    private TeamState current() throws IOException {
        return Team.read(known).current();
    }
}
