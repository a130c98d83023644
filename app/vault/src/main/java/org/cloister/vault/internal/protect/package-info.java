/**
 * Rollback protection, after SeGShare: a ledger of what each name in a vault stands for, which storage can neither change
 * nor turn back unnoticed. {@code docs/protection.md} says what it promises.
 *
 * <p>A {@code Line} speaks of one name. Lines lie in the buckets of a {@code HashTree}, whose hash stands in a {@code
 * Root}, whose {@code Clock} is held against the profile's {@code Anchor}. {@code Ledger} reads all that as a {@code
 * State}, and {@code Scribe} writes it. It knows nothing of how files are stored: the file system's {@code Guard} does.
 */
package org.cloister.vault.internal.protect;
