package org.cloister.desktop.internal.unlock;

import java.nio.file.Path;
import java.util.Optional;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;

/** A vault that this window has unlocked, and where its cleartext is. */
public record Unlocked(Mount mount, MountOptions.Target target) {
    public Optional<Path> drive() {
        return target instanceof MountOptions.Folder(Path folder) ? Optional.of(folder) : Optional.empty();
    }
}
