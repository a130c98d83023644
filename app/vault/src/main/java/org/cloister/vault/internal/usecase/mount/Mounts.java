package org.cloister.vault.internal.usecase.mount;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.mount.FuseLibrary;
import org.cloister.vault.internal.mount.MountPoints;
import org.cloister.vault.internal.mount.MountTable;
import org.cloister.vault.internal.mount.Registry;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.SyncFolder;
import org.cloister.vault.internal.usecase.Vaults.Intent;

/** Mounting vaults, and finding and locking a profile's mounts, whichever process runs them. */
public final class Mounts {
    /** Unlocks the vault that is to be mounted, asking for whatever that takes. */
    public interface Unlock {
        OpenVault open(Intent intent) throws IOException;
    }

    /** How long locking waits for storage. It is less than a {@code lock} command waits for its answer. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Path home;
    private final Registry registry;
    private final Duration patience;

    /** For the profile in this folder. */
    public Mounts(Path home) {
        this(home, PATIENCE);
    }

    Mounts(Path home, Duration patience) {
        this.home = home;
        this.patience = patience;
        this.registry = new Registry(new Profile(home));
    }

    /** Why FUSE cannot be used here, if it cannot. WebDAV always can. */
    public static Optional<String> fuseProblem() {
        return FuseLibrary.problem();
    }

    /** Whether any of this user's processes on this machine has the vault mounted or open for writing. */
    public static boolean isInUse(Path vault) throws IOException {
        return new VaultLocks(vault).isInUse();
    }

    /** What to say before mounting on a folder that seems to be synced. Only a name says so, so it is not refused. */
    public static Optional<String> warningFor(Path folder, Path userHome) throws IOException {
        return SyncFolder.around(MountPoints.real(folder), userHome)
                .map(synced -> "If " + synced.path() + " is synced, a mount on " + folder
                        + " gets the vault's files uploaded unencrypted. Mount it outside that folder instead.");
    }

    /** A drive goes in the profile, under the vault's name. Without FUSE there is none, and a notice says why. */
    public MountOptions optionsFor(ListedVault vault, Consumer<String> notices) throws IOException {
        MountOptions.Target target = switch (vault.outlet()) {
            case DRIVE -> drive(vault.name(), notices);
            case WEBDAV -> new MountOptions.WebDav(0);
            case WINDOW -> new MountOptions.Nowhere();
        };
        return new MountOptions(target, false, vault.idle());
    }

    /** Refuses what can be refused before a password is asked for, and clears a dead mount out of the way. */
    public void prepare(Path vault, MountOptions options) throws IOException {
        Path real = MountPoints.real(vault);
        registry.requireAbsent(real);
        if (options.target() instanceof MountOptions.Folder(Path folder)) {
            Optional<String> problem = fuseProblem();
            if (problem.isPresent()) {
                throw CloisterException.unsupported(problem.get() + " Without FUSE, mount with --webdav PORT.");
            }
            MountPoints.prepare(MountPoints.real(folder), real);
        }
    }

    /**
     * Returns once the vault is mounted. Close the mount before the workspace that unlocked it.
     *
     * @param notices told, from any thread, what the user should know while the mount runs
     */
    public Mount mount(Path vault, MountOptions options, Unlock unlock, Consumer<String> notices) throws IOException {
        prepare(vault, options);
        OpenVault open = unlock.open(options.readOnly() ? Intent.READ : Intent.WRITE_WHEN_POSSIBLE);
        Closer parts = Closer.create();
        try {
            return Mount.start(
                    MountPoints.real(vault), parts.register(open), options, registry, notices, parts, patience);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    public List<MountStatus> list() throws IOException {
        return registry.list();
    }

    /**
     * Locks the mount of a vault, or the one on a folder, and returns once its keys are wiped. It also clears what a
     * killed mount has left.
     *
     * @return the mount as it was just before; empty if the folder was locked already
     * @throws InUseException if programs are using it, unless forced
     */
    public Optional<MountStatus> lock(Path vaultOrFolder, boolean force) throws IOException {
        Path place = MountPoints.real(vaultOrFolder);
        Optional<MountTable.Row> row = MountTable.containing(place);
        String name = row.filter(mount -> mount.folder().equals(place))
                .map(MountTable.Row::name)
                .orElse(Registry.nameOf(place));
        Optional<MountStatus> locked = registry.lock(name, force);
        if (locked.isEmpty()) {
            MountTable.clearDead(mount -> mount.name().equals(name));
            requireLocked(place);
        }
        return locked;
    }

    private MountOptions.Target drive(String name, Consumer<String> notices) throws IOException {
        Optional<String> problem = fuseProblem();
        if (problem.isPresent()) {
            notices.accept("The vault cannot appear as a drive, so use its Files tab, or WebDAV in its settings. "
                    + problem.get());
            return new MountOptions.Nowhere();
        }
        Path drives = Files.createDirectories(home.resolve("drives")).toRealPath();
        List<String> taken = list().stream().map(MountStatus::place).toList();
        Path drive = drives.resolve(name);
        for (int number = 2; taken.contains(drive.toString()); number++) {
            drive = drives.resolve(name + " " + number);
        }
        return new MountOptions.Folder(drive);
    }

    private static void requireLocked(Path place) throws IOException {
        Optional<MountTable.Row> row = MountTable.containing(place);
        if (!Files.isDirectory(place)) {
            throw new NoSuchFileException(
                    place.toString(), null, "no such folder. Name a vault, or where it is mounted");
        } else if (row.isPresent() && !row.get().folder().equals(place)) {
            throw CloisterException.invalidInput(place + " is inside a mount. To lock that, name "
                    + row.get().folder() + ".");
        } else if (row.isPresent() || isInUse(place)) {
            throw new IOException(place + " is unlocked, but not by a mount of this profile. Lock it from the profile"
                    + " that mounted it, or let the command that is using it finish.");
        }
    }
}
