package org.cloister.vault.internal.usecase.mount;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a vault is mounted.
 *
 * @param idle how long it may go unused, with no file open, before it locks; null for no limit
 */
public record MountOptions(
        Target target, boolean readOnly, @Nullable Duration idle) {
    /** Where the cleartext appears. */
    public sealed interface Target {}

    /** A folder that is empty or not there, through FUSE. */
    public record Folder(Path path) implements Target {}

    /** A port on loopback, or 0 for any that is free. */
    public record WebDav(int port) implements Target {}

    /** For no other program: only {@link Mount#files} reaches it. */
    public record Nowhere() implements Target {}
}
