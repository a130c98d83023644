package org.cloister.vault.internal.model;

import org.cloister.crypto.CloisterException.Reason;

/**
 * An entry that was passed over.
 *
 * @param reason mostly damaged or still syncing; invalid input if the destination cannot take the entry
 * @param message a sentence for the user, which names the path
 */
public record Problem(String path, Reason reason, String message) {}
