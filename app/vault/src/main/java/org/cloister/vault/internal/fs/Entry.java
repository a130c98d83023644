package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/**
 * One line of a listing. Nothing in storage is left out: what has no usable name gets one that is made up, under which it
 * can be moved or deleted.
 *
 * @param problem why it cannot be read, as damaged or still syncing; its kind and size are then guesses
 * @param copyOf for a sync client's conflict copy, the name that it competes for
 */
public record Entry(
        Path path,
        Kind kind,
        VaultAttributes attributes,
        @Nullable CloisterException problem,
        @Nullable String copyOf) {}
