package org.cloister.desktop.internal.vaults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.mount.Mounts;

/**
 * A listed vault at one moment.
 *
 * @param info empty if there is trouble, or the folder is gone
 * @param mounted by any of the profile's processes
 */
record Sighting(
        ListedVault listed,
        Optional<VaultInfo> info,
        Optional<Trouble> trouble,
        boolean isGone,
        Optional<MountStatus> mounted) {
    static Sighting unseen(ListedVault listed) {
        return new Sighting(listed, Optional.empty(), Optional.empty(), false, Optional.empty());
    }

    /** A job to poll. */
    static Job<Optional<Sighting>> watching(Workspace workspace, Path folder) {
        Watch<VaultInfo> watch = workspace.vaults().watchInfo(folder);
        AtomicReference<Optional<VaultInfo>> known = new AtomicReference<>(Optional.empty());
        return _ -> {
            Optional<ListedVault> listed = workspace.vaultList().find(folder);
            if (listed.isEmpty()) {
                return Optional.empty();
            } else if (!Files.isDirectory(folder)) {
                return Optional.of(
                        new Sighting(listed.get(), Optional.empty(), Optional.empty(), true, Optional.empty()));
            }
            try {
                Optional<VaultInfo> info = watch.poll().or(known::get);
                known.set(info);
                String real = folder.toRealPath().toString();
                Optional<MountStatus> mounted = new Mounts(workspace.home())
                        .list().stream()
                                .filter(mount -> mount.vault().equals(real))
                                .findAny();
                return Optional.of(new Sighting(listed.get(), info, Optional.empty(), false, mounted));
            } catch (IOException e) {
                return Optional.of(new Sighting(
                        listed.get(), Optional.empty(), Optional.of(Trouble.of(e)), false, Optional.empty()));
            }
        };
    }

    /** Without a mount of this process, which the window knows better than the last poll does. */
    Optional<MountStatus> mountedElsewhere() {
        return mounted.filter(mount -> mount.pid() != ProcessHandle.current().pid());
    }
}
