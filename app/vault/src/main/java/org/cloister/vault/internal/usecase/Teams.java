package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.change.Founder;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Oversight;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.trust.Protection;
import org.cloister.team.internal.trust.TrustFolder;
import org.cloister.vault.internal.disk.Synced;
import org.cloister.vault.internal.profile.KnownTeams;
import org.jspecify.annotations.Nullable;

/** The ways into a team: creating one, joining or auditing one, and picking one that the profile is in. */
public final class Teams {
    /** A team as someone sees it who is about to join. */
    public record Invitation(
            String name, boolean isProtected, @Nullable Attestation certificate) {}

    private final Workspace workspace;

    Teams(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Creates a team that this profile administers and audits.
     *
     * @param creator who is enrolled at once, if anyone
     * @param allowUnprotected the user's consent to an authority that this machine can read (R2)
     */
    public TeamView create(Path folder, String name, @Nullable Address creator, boolean allowUnprotected)
            throws IOException {
        Founder founder = founder(folder, name);
        Engine engine = foundingEngine(allowUnprotected);
        try (Key profileKey = workspace.keys().profileKey(engine);
                Key auditorKey = workspace.keys().auditorKey(engine)) {
            return new TeamView(
                    workspace,
                    founder.found(
                            engine,
                            NativeFiles.signedEnclave(engine.kind()),
                            profileKey,
                            auditorKey,
                            creator,
                            workspace.clock()));
        }
    }

    /**
     * Creates a team that this profile administers and another audits.
     *
     * @param creator who asks at once to be enrolled, if anyone
     */
    public TeamView create(
            Path folder, String name, @Nullable Address creator, Oversight oversight, boolean allowUnprotected)
            throws IOException {
        if (workspace.profile().auditorKey().equals(Optional.of(oversight.auditor()))) {
            throw CloisterException.invalidInput("That is this profile's own auditor key. Give that of the person who"
                    + " is to audit the team, or leave out --auditor to do both jobs yourself.");
        }
        Founder founder = founder(folder, name);
        Engine engine = foundingEngine(allowUnprotected);
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            Optional<Path> enclave = NativeFiles.signedEnclave(engine.kind());
            return new TeamView(
                    workspace, founder.found(engine, enclave, profileKey, oversight, creator, workspace.clock()));
        }
    }

    /** The key by which a new team can name this profile as its auditor. It is made on first use. */
    public AuditorKey auditorKey() throws IOException {
        if (workspace.profile().auditorKey().isEmpty()) {
            workspace.keys().auditorKey(workspace.engine()).close();
        }
        return workspace.profile().auditorKey().orElseThrow();
    }

    /** Pins the team that has this code and names this profile as its auditor. It enrols no device. */
    public TeamView audit(Path folder, Code teamCode) throws IOException {
        KnownTeam known = find(folder, teamCode);
        if (!workspace.profile().audits(known)) {
            throw CloisterException.noAccess("The auditor of " + known.name() + " has the key "
                    + known.charter().auditorKey() + ", which is not this profile's. Use the profile in which you ran"
                    + " `cloister team auditor-key`. To be a member, run `cloister team join`.");
        }
        return new TeamView(workspace, known.pin());
    }

    /** Finds the team that has this code, and changes nothing. */
    public Invitation inspect(Path folder, Code teamCode) throws IOException {
        KnownTeam known = find(folder, teamCode);
        Protection protection = Protection.of(known, new TrustFolder(known));
        return new Invitation(known.name(), protection.isProtected(), protection.certificate());
    }

    /**
     * Pins the team that has this code, and asks it to enrol this profile.
     *
     * @param allowUnprotected the user's consent to an authority that its administrator may be able to read (R2)
     */
    public TeamView join(Path folder, Address address, Code teamCode, boolean allowUnprotected) throws IOException {
        KnownTeam known = find(folder, teamCode);
        TrustFolder trust = new TrustFolder(known);
        Protection protection = Protection.of(known, trust);
        if (!allowUnprotected && !protection.isProtected()) {
            throw CloisterException.unsupported(
                    protection.sentence() + " To join it all the same, use --allow-unprotected.");
        }
        Engine engine = workspace.engine();
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            trust.keepCertificates();
            new Enrolment(known.pin())
                    .request(address, engine, profileKey, workspace.clock().instant());
        }
        return new TeamView(workspace, known);
    }

    /** The teams that this profile administers, audits, or has joined or asked to join, by name. It reads no team folder. */
    public List<TeamView> list() throws IOException {
        return new KnownTeams(workspace.profile(), null)
                .joined().stream()
                        .map(known -> new TeamView(workspace, known))
                        .sorted(Comparator.comparing(TeamView::name, String.CASE_INSENSITIVE_ORDER))
                        .toList();
    }

    /** The team in this folder, which is remembered as its place; with none, the profile's only team. */
    public TeamView select(@Nullable Path folder) throws IOException {
        return new TeamView(workspace, new KnownTeams(workspace.profile(), folder).select());
    }

    private Founder founder(Path folder, String name) throws IOException {
        Bearings.requireOutsideVaults(folder);
        return new Founder(workspace.profile().teams(), folder, name);
    }

    private KnownTeam find(Path folder, Code teamCode) throws IOException {
        if (Synced.isVault(folder)) {
            throw CloisterException.invalidInput(
                    folder + " is a vault. A team has a folder of its own: ask its administrator which.");
        }
        return KnownTeam.at(workspace.profile().teams(), new TeamFolder(folder).charter(teamCode), folder);
    }

    private Engine foundingEngine(boolean allowUnprotected) throws CloisterException {
        Engine engine = workspace.engine();
        Proposer.requireAuthority(engine);
        if (!engine.isProtected() && !allowUnprotected) {
            throw CloisterException.unsupported("The " + engine.kind() + " engine does not hide a team's authority from"
                    + " this machine, so its administrator could work out every group's key. Use SGX hardware, or accept"
                    + " that with --allow-unprotected.");
        }
        return engine;
    }
}
