package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.model.Finding.Severity;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.vault.internal.profile.KnownTeams;
import org.jspecify.annotations.Nullable;

/**
 * Checking and repairing a vault or a team's folder, as {@code docs/checking.md} describes it. Damage and lag are
 * findings, even where they keep the vault locked; a wrong password, no access or a newer format is thrown.
 *
 * <p>A check writes nothing to storage. A repair destroys nothing, and can be run again after a crash. Passwords stay
 * the caller's: null acts as the profile's member.
 */
public final class Checking {
    /**
     * What was found.
     *
     * @param findings after a repair, those that are left
     * @param repairs a sentence for each thing that was mended
     */
    public record Result(List<Finding> findings, List<String> repairs) {
        public Severity severity() {
            return Finding.gravest(findings);
        }
    }

    private static final Set<Finding.Kind> MENDED_BY_MERGING = Set.of(Finding.Kind.FORK, Finding.Kind.UNFINISHED_MERGE);

    private final Workspace workspace;

    Checking(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Reads every name and byte of a vault, its keyring, and the folders of the teams that it is shared in. */
    public Result check(Path folder, @Nullable Password password, @Nullable Path teamFolder) throws IOException {
        Bearings.warningOfStrays(folder).ifPresent(workspace.user()::notice);
        return new Result(new Inspection(workspace, folder, password, teamFolder).findings(), List.of());
    }

    /** Mends what this person may, then checks. What needs a confirmation and gets none is left as it is. */
    public Result repair(Path folder, @Nullable Password password, @Nullable Path teamFolder) throws IOException {
        Mending mending = new Mending(workspace.user());
        new VaultRepair(workspace, folder, password, teamFolder, mending).run();
        return new Result(check(folder, password, teamFolder).findings(), mending.done());
    }

    /** Reads a team's whole log, and every object that it names. With no folder, that is the profile's only team. */
    public Result checkTeam(@Nullable Path teamFolder) throws IOException {
        return new Result(new TeamCheck(select(teamFolder)).findings(), List.of());
    }

    /** Undoes a restore of a team's folder and, for an administrator, merges a fork. Then checks it. */
    public Result repairTeam(@Nullable Path teamFolder) throws IOException {
        KnownTeam team = select(teamFolder);
        Mending mending = new Mending(workspace.user());
        mending.repair(team);
        List<Finding> findings = new TeamCheck(team).findings();
        if (!team.isAdministered() || findings.stream().map(Finding::kind).noneMatch(MENDED_BY_MERGING::contains)) {
            return new Result(findings, mending.done());
        }
        try {
            new Administration(workspace, team)
                    .merge(mending::consentToRescue)
                    .sentences()
                    .forEach(mending::note);
        } catch (CloisterException e) {
            if (e.getCause() instanceof IOException) {
                throw e; // This machine has failed, which no finding would show.
            }
            workspace.user().notice(Finding.of(team.folder().path(), e).message());
        }
        return new Result(new TeamCheck(team).findings(), mending.done());
    }

    private KnownTeam select(@Nullable Path teamFolder) throws IOException {
        return new KnownTeams(workspace.profile(), teamFolder).select();
    }
}
