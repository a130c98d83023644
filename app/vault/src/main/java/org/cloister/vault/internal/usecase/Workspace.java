package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.crypto.Key;
import org.cloister.team.internal.format.Sealer;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.publish.Custody;
import org.cloister.vault.internal.model.OperatingSystem;
import org.cloister.vault.internal.password.Stretch;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileKeys;
import org.jspecify.annotations.Nullable;

/**
 * One person's profile and engine: where every use case starts. Nothing is opened, asked for or written before it is
 * needed. Close it after the vaults that were opened through it; closing wipes every key.
 */
public final class Workspace implements AutoCloseable {
    private static final int ADVISED_PASSWORD_LENGTH = 8;

    private final Profile profile;
    private final @Nullable EngineKind wanted;
    private final User user;
    private final InstantSource clock;
    private final Stretch stretch;
    private final ProfileKeys keys;
    private final Map<Sealer, Engine> keptEnclaves = new HashMap<>();
    private @Nullable Engine engine;

    /**
     * Starts work on a profile.
     *
     * @param home the profile's folder
     * @param engine null for the best one here
     */
    public Workspace(Path home, @Nullable EngineKind engine, User user, InstantSource clock) {
        this(home, engine, user, clock, Stretch.REAL);
    }

    Workspace(Path home, @Nullable EngineKind engine, User user, InstantSource clock, Stretch stretch) {
        this.profile = new Profile(home.toAbsolutePath().normalize());
        this.wanted = engine;
        this.user = user;
        this.clock = clock;
        this.stretch = stretch;
        this.keys = new ProfileKeys(profile, stretch, isNew -> {
            try (Password password = user.profilePassword(isNew)) {
                return isNew ? checkNew(password).utf8() : password.utf8();
            }
        });
    }

    /** The profile's folder: {@code CLOISTER_HOME}, or else where this platform keeps a program's data. */
    public static Path defaultHome(Map<String, String> environment) {
        Optional<Path> named = folderIn(environment, "CLOISTER_HOME");
        if (named.isPresent()) {
            return named.get();
        }
        Path home = folderIn(environment, "HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
        return switch (OperatingSystem.current()) {
            case WINDOWS ->
                folderIn(environment, "LOCALAPPDATA")
                        .orElse(home.resolve("AppData/Local"))
                        .resolve("Cloister");
            case MACOS -> home.resolve("Library/Application Support/Cloister");
            case LINUX, OTHER_UNIX ->
                folderIn(environment, "XDG_DATA_HOME")
                        .orElse(home.resolve(".local/share"))
                        .resolve("cloister");
        };
    }

    public Path home() {
        return profile.home();
    }

    public Vaults vaults() {
        return new Vaults(this);
    }

    public Sharing sharing() {
        return new Sharing(this);
    }

    public Sealing sealing() {
        return new Sealing(this);
    }

    public Rekeying rekeying() {
        return new Rekeying(this);
    }

    public Protecting protecting() {
        return new Protecting(this);
    }

    public Checking checking() {
        return new Checking(this);
    }

    public Recovery recovery() {
        return new Recovery(this);
    }

    public VaultList vaultList() {
        return new VaultList(this);
    }

    public Keychain keychain() {
        return new Keychain(this);
    }

    public Teams teams() {
        return new Teams(this);
    }

    public Backups backups() {
        return new Backups(this);
    }

    /** Wipes the profile's key, so that whatever needs it next asks for the profile's password. */
    public void lockProfile() {
        keys.close();
    }

    /** The engine in use. It stays the workspace's. */
    public synchronized Engine engine() throws CloisterException {
        if (engine == null) {
            engine = wanted == null ? Engines.best() : Engines.open(wanted);
        }
        return engine;
    }

    @Override
    public synchronized void close() {
        keys.close();
        keptEnclaves.values().forEach(Engine::close);
        if (engine != null) {
            engine.close();
        }
    }

    /** The engine that can unseal a team's authority: the very enclave that sealed it, which the profile keeps (R3). */
    Engine engineOf(KnownTeam team) throws IOException {
        Sealer sealer = new Custody(team).sealer();
        if (wanted != null && wanted != sealer.engine()) {
            throw CloisterException.unsupported("The team " + team.name() + " is administered on the " + sealer.engine()
                    + " engine, not on " + wanted + ". Use --engine " + sealer.engine() + ", or auto.");
        }
        return engineThat(sealer, team);
    }

    /** The engine that opens what was sealed for a team, whichever one is in use. It stays the workspace's. */
    synchronized Engine engineThat(Sealer sealer, KnownTeam team) throws CloisterException {
        if (sealer.measurement() == null && engine != null && engine.kind() == sealer.engine()) {
            return engine;
        }
        Engine kept = keptEnclaves.get(sealer);
        if (kept == null) {
            kept = new Custody(team).open(sealer);
            keptEnclaves.put(sealer, kept);
        }
        return kept;
    }

    /** The profile's device in a team, unlocked, if it has one. The caller closes it. */
    Optional<Member> memberOf(KnownTeam team) throws IOException {
        Optional<OwnDevice> device = OwnDevice.of(team);
        if (device.isEmpty()) {
            return Optional.empty();
        }
        try (Key profileKey = keys.profileKey(engine())) {
            return Optional.of(new Member(team, device.get(), engine(), profileKey));
        }
    }

    /** Refuses an empty password, and warns of a short one. */
    Password checkNew(Password password) throws CloisterException {
        if (password.length() == 0) {
            throw CloisterException.invalidInput("A password cannot be empty. Choose one, such as five random words.");
        }
        if (password.length() < ADVISED_PASSWORD_LENGTH) {
            user.notice("That password is short enough to be guessed. Five random words make a good one.");
        }
        return password;
    }

    Profile profile() {
        return profile;
    }

    ProfileKeys keys() {
        return keys;
    }

    User user() {
        return user;
    }

    Stretch stretch() {
        return stretch;
    }

    InstantSource clock() {
        return clock;
    }

    private static Optional<Path> folderIn(Map<String, String> environment, String variable) {
        return Optional.ofNullable(environment.get(variable))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }
}
