package org.cloister.vault.internal.usecase;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.cloister.vault.internal.model.OperatingSystem;
import org.jspecify.annotations.Nullable;

/**
 * A vault in a profile's list, and how it is to be unlocked.
 *
 * @param idle how long it may go unused before it locks; null for no limit
 * @param inKeychain whether the system's keychain was given its password
 */
public record ListedVault(
        Path folder, Outlet outlet, @Nullable Duration idle, boolean inKeychain) {
    /** Where the cleartext appears. */
    public enum Outlet {
        DRIVE,
        WEBDAV,
        WINDOW;

        /** Those that this kind of system can have, the usual one first. */
        public static List<Outlet> offered() {
            return OperatingSystem.current() == OperatingSystem.LINUX ? List.of(values()) : List.of(WEBDAV, WINDOW);
        }
    }

    public String name() {
        return requireNonNullElse(folder.getFileName(), folder).toString();
    }

    public ListedVault withOutlet(Outlet wanted) {
        return new ListedVault(folder, wanted, idle, inKeychain);
    }

    public ListedVault withIdle(@Nullable Duration wanted) {
        return new ListedVault(folder, outlet, wanted, inKeychain);
    }

    ListedVault withInKeychain(boolean wanted) {
        return new ListedVault(folder, outlet, idle, wanted);
    }
}
