package org.cloister.vault.internal.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mount at one moment. Its texts may hold names from the vault.
 *
 * @param vault the real path of the vault's folder
 * @param place the folder that it is mounted on, or its URL without credentials
 * @param readOnlyBecause null if it can be written
 * @param notices what its user has been told, oldest first
 */
public record MountStatus(
        String vault,
        String place,
        long pid,
        @Nullable String readOnlyBecause,
        List<String> openFiles,
        List<String> notices) {
    /** It is also made from another process's answer, in which anything may be missing. */
    public MountStatus {
        requireNonNull(vault);
        requireNonNull(place);
        openFiles = List.copyOf(openFiles);
        notices = List.copyOf(notices);
    }
}
