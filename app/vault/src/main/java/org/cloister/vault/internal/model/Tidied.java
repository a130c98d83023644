package org.cloister.vault.internal.model;

/**
 * What tidying a vault's permissions did.
 *
 * @param contents how many deduplicated contents it freed
 * @param bytes their size
 * @param records how many records it deleted, of entries that are gone
 * @param conflicts how many conflict copies of records it merged
 */
public record Tidied(int contents, long bytes, int records, int conflicts) {}
