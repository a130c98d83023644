package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.change.Administrator;
import org.cloister.team.internal.change.Merger;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.Departure;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.Merge;
import org.cloister.team.internal.model.Partitioning;
import org.cloister.team.internal.publish.Upkeep;
import org.jspecify.annotations.Nullable;

/** An administrator's changes to a team. Each is at most one log entry, and does all that was asked or nothing. */
public final class Administration implements Admission {
    private final Workspace workspace;
    private final KnownTeam known;
    private final Upkeep upkeep;

    Administration(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
        this.upkeep = new Upkeep(known);
    }

    @Override
    public boolean awaitsIssue() {
        return false;
    }

    @Override
    public List<Applicant> approve(Collection<Applicant> applicants) throws IOException {
        if (!workspace.profile().audits(known)) {
            throw needsAuditor("Only the auditor of " + known.name() + " approves devices.");
        }
        try (Key auditorKey = workspace.keys().auditorKey(workspace.engineOf(known))) {
            return run(administrator -> administrator.approve(applicants, auditorKey));
        }
    }

    /** Applies what a separate auditor has approved. An approval that cannot be applied is told, and stops no other. */
    public Approvals issue() throws IOException {
        return run(Administrator::issue);
    }

    /**
     * Without the auditor's key it issues their approval of the same, if one waits. Failing that it takes a number that
     * is to be lowered away at once, and tells the user that the lower one waits for the auditor.
     */
    @Override
    public GrantChange grant(Address address, Terms terms) throws IOException {
        Optional<Key> own = ownAuditorKey();
        if (own.isPresent()) {
            try (Key auditorKey = own.get()) {
                return run(administrator -> administrator.grant(address, terms, auditorKey));
            }
        }
        GrantChange done = run(administrator -> administrator.grantUnapproved(address, terms));
        if (!done.after().with(terms).equals(done.after())) {
            CloisterException rest = needsAuditor("Only the auditor of " + known.name() + " approves grants"
                    + (done.isEmpty() ? "." : ", of a lower number too."));
            if (done.isEmpty()) {
                throw rest;
            }
            workspace.user().notice(rest.getMessage());
        }
        return done;
    }

    /**
     * Takes away these attributes, of which a bare name stands for all its values, and their key policy if that is asked
     * for. With neither it takes all that they hold.
     */
    public GrantChange ungrant(Address address, List<String> attributes, boolean keyPolicy) throws IOException {
        return run(administrator -> administrator.ungrant(address, attributes, keyPolicy));
    }

    /** Starts an attribute epoch, or the team's first, and returns how many holders got a key for it. */
    public int rotateAttributes() throws IOException {
        return run(Administrator::rotateAttributes);
    }

    /** Voids people's devices. They keep their groups and their terms. */
    public List<Departure> reset(Collection<Address> people) throws IOException {
        return run(administrator -> administrator.reset(people));
    }

    /** Takes people out of every group, and voids their terms and devices. The user is told of any who stays an administrator. */
    public List<Departure> remove(Collection<Address> people) throws IOException {
        List<Departure> departures = run(administrator -> administrator.expel(people));
        new TeamPreviews(known).removalCaveats(people).forEach(workspace.user()::notice);
        return departures;
    }

    @Override
    public GroupChange createGroup(String name, Collection<Address> members) throws IOException {
        requireOwnSay();
        return run(administrator -> administrator.createGroup(name, members));
    }

    @Override
    public GroupChange addToGroup(String name, Collection<Address> people) throws IOException {
        requireOwnSay();
        return run(administrator -> administrator.add(name, people));
    }

    /** In a two-person team it removes at once, and adds only those whom the auditor has approved. */
    @Override
    public GroupSync syncGroup(String name, Collection<Address> list) throws IOException {
        return run(administrator -> administrator.sync(name, list, askingIfDrastic(workspace.user())));
    }

    /** Removes all of them, or nobody if one is not a member. */
    public GroupChange removeFromGroup(String name, Collection<Address> people) throws IOException {
        return run(administrator -> administrator.remove(name, people));
    }

    /** Renews the group's key and that of every partition. */
    public GroupChange rotateGroup(String name) throws IOException {
        return run(administrator -> administrator.rotate(name));
    }

    /** Cuts a group anew, into partitions near this size, or with none near what suits the group's size. */
    public Partitioning repartitionGroup(String name, @Nullable Integer size) throws IOException {
        return run(administrator -> administrator.repartition(name, size));
    }

    /** Ends a group for good, once the user has agreed if it has members. Returns it as it was. */
    public TeamView.GroupSummary deleteGroup(String name) throws IOException {
        Team team = Team.read(known);
        if (team.heads().size() > 1) {
            tell(merge());
            team = Team.read(known);
        }
        Group group = team.current().groupNamed(name);
        if (group.size() > 0) {
            workspace
                    .user()
                    .confirm(String.format(
                            Locale.ROOT,
                            "Delete %s for good? Everyone in it (%,d) loses the vaults that are shared with it.",
                            group.name(),
                            group.size()));
        }
        Group was = run(administrator -> administrator.delete(name));
        return new TeamView.GroupSummary(was.name(), was.size());
    }

    /**
     * Merges the log if it is forked, and makes again what this merge or an earlier one took out and nobody removed.
     * Every other method here does so too when it finds a fork, and tells the user.
     */
    public Merge merge() throws IOException {
        return merge(Merger.NO_CONSENT);
    }

    /** The same, and with consent also without a branch's state, which may only be late. */
    Merge merge(Merger.Consent consent) throws IOException {
        return run(administrator -> administrator.merge(consent));
    }

    static GroupSync.Consent askingIfDrastic(User user) {
        return plan -> {
            if (plan.isDrastic()) {
                user.confirm(String.format(
                        Locale.ROOT,
                        "The list leaves out %,d of the %,d in %s, which is more than a fifth. Remove them?",
                        plan.removed().size(),
                        plan.sizeBefore(),
                        plan.group()));
            }
        };
    }

    private void requireOwnSay() throws CloisterException {
        if (known.charter().twoPerson()) {
            throw needsAuditor(known.name() + " is a two-person team, so its auditor approves new groups and members.");
        }
    }

    private static CloisterException needsAuditor(String why) {
        return CloisterException.noAccess(why + " Ask them to run this same command, then run `cloister team issue`.");
    }

    private Optional<Key> ownAuditorKey() throws IOException {
        return !known.charter().twoPerson() && workspace.profile().audits(known)
                ? Optional.of(workspace.keys().auditorKey(workspace.engineOf(known)))
                : Optional.empty();
    }

    private void tell(Merge merge) {
        if (merge.isNews()) {
            merge.sentences().forEach(workspace.user()::notice);
        }
    }

    private <T> T run(Roles.Task<Administrator, T> task) throws IOException {
        Engine engine = workspace.engineOf(known);
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            return task.run(new Administrator(known, engine, profileKey, workspace.clock(), upkeep, this::tell)
                    .alsoAuditing(this::ownAuditorKey));
        }
    }
}
