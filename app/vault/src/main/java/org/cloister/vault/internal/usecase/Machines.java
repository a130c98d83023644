package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.log.GrantState;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.machine.Lookout;
import org.cloister.team.internal.machine.MachineKeys;
import org.cloister.team.internal.machine.Register;
import org.cloister.team.internal.machine.Registrar;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.vault.internal.model.Failures;

/** A team's machines: what its auditor certifies of them, and what a monitor needs in order to give them keys. */
public final class Machines {
    /** What was withdrawn, and what became of the keys that nodes got by it. */
    public record Withdrawal(List<Certified> certificates, Keys keys) {}

    /** A key cannot be taken back. It opens whatever is sealed until the next attribute epoch. */
    public enum Keys {
        NONE_GIVEN,
        OUTDATED,
        /** Only an administrator can start the epoch. */
        STILL_GOOD
    }

    /** What a monitor works with. Its holder closes the keys. */
    public record Post(Lookout lookout, MachineKeys keys) {}

    private final Workspace workspace;
    private final KnownTeam known;

    Machines(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
    }

    /** The certificates that are not withdrawn, oldest first. */
    public List<Certified> list() throws IOException {
        GrantState grants = Team.read(known).current().grants();
        Register register = new Register(known).requireWholeAsOf(grants.epochs().values());
        return register.inForce(Certified.class).stream()
                .map(Register.InForce::says)
                .toList();
    }

    public Certified certifyNode(String name, AttestationKey key, Attributes attributes) throws IOException {
        return certify(new Certified.Node(Registrar.name(name), key, attributes));
    }

    public Certified certifySoftware(String name, Pcrs pcrs, Attributes attributes) throws IOException {
        return certify(new Certified.Software(Registrar.name(name), pcrs, attributes));
    }

    public Certified certifyMonitor(String name, Machine machine, Duration lifetime) throws IOException {
        return certify(new Certified.Monitor(Registrar.name(name), machine, now().plus(lifetime)));
    }

    /** Withdraws certificates, and starts an attribute epoch if that is called for and this profile can. */
    public Withdrawal withdraw(List<String> names) throws IOException {
        List<Certified> withdrawn = asRegistrar(registrar -> registrar.withdraw(names));
        try {
            if (withdrawn.stream().allMatch(Certified.Monitor.class::isInstance) || !hasEpoch()) {
                return new Withdrawal(withdrawn, Keys.NONE_GIVEN);
            } else if (known.isAdministered()) {
                new Administration(workspace, known).rotateAttributes();
                return new Withdrawal(withdrawn, Keys.OUTDATED);
            }
        } catch (IOException e) {
            workspace.user().notice("No attribute epoch was started. " + Failures.describe(e));
        }
        return new Withdrawal(withdrawn, Keys.STILL_GOOD);
    }

    /** Whether this profile has seen, or can see, the withdrawal of the certificate with this id. */
    public boolean isWithdrawn(byte[] certificate) throws IOException {
        return new Register(known).isWithdrawn(Id.of(certificate));
    }

    /** Whether this profile has seen, or can see, an attribute epoch that follows the one with this id. */
    public boolean hasEnded(byte[] epoch) throws IOException {
        Id id = Id.of(epoch);
        GrantState grants = Team.read(known).newest().grants();
        return !grants.epochId().equals(Optional.of(id)) && grants.epoch(id).isPresent();
    }

    /** Unlocks the authority for a monitor. It starts the team's first attribute epoch if there is none. */
    public Post openPost() throws IOException {
        requireOnePerson();
        Engine engine = new Roles(workspace, known).keepersEngine();
        if (!hasEpoch()) {
            new Administration(workspace, known).rotateAttributes();
        }
        Lookout lookout = new Lookout(known);
        lookout.look();
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            return new Post(lookout, new MachineKeys(known, engine, profileKey));
        }
    }

    private Certified certify(Certified certified) throws IOException {
        return asRegistrar(registrar -> {
            registrar.certify(certified);
            return certified;
        });
    }

    private <T> T asRegistrar(Roles.Task<Registrar, T> task) throws IOException {
        requireOnePerson();
        if (!workspace.profile().audits(known)) {
            throw CloisterException.noAccess(
                    "This profile is not the auditor of " + known.name() + ". Ask the team's auditor to do this.");
        }
        Engine engine = workspace.engine();
        try (Key key = workspace.keys().auditorKey(engine)) {
            return task.run(new Registrar(known, engine, key, now()));
        }
    }

    private void requireOnePerson() throws CloisterException {
        if (known.charter().twoPerson()) {
            throw CloisterException.unsupported(known.name() + " is a two-person team, and so has no monitor: its host"
                    + " alone could give out keys, and none is logged. Make another team for machines.");
        }
    }

    private boolean hasEpoch() throws IOException {
        return Team.read(known).current().grants().epochId().isPresent();
    }

    private Instant now() {
        return workspace.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    }
}
