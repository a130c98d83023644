/**
 * An unlocked vault as a {@code java.nio} file system, for both modes.
 *
 * <p>The layout is CryptoFS's, names are encrypted by CryptoLib, and CryptoFS itself starts each vault. No running
 * CryptoFS sits underneath, because it takes its settings from storage and writes there even when read-only, keeps
 * folder ids after another process has changed them, makes folders and links in several visible steps, and has no path
 * to the second side of a conflict.
 *
 * <p>{@code Tree} and {@code FolderScan} read the layout and never write. {@code Changes} alters it, through
 * {@code Placement}. Contents go from {@code VaultChannel} through the shared {@code OpenFile} to {@code ChunkFile}.
 * Locks are taken in that order: {@code Changes}, then an {@code OpenFile}. {@code Turns} keeps other
 * processes out.
 *
 * <p>In a protected vault a {@code Guard} holds what is found against the ledger, a {@code Recorder} tells the ledger of
 * changes to the tree, and each open file has a {@code Tracker}. The ledger's own lock comes last.
 */
package org.cloister.vault.internal.fs;
