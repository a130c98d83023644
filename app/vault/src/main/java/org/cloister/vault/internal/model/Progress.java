package org.cloister.vault.internal.model;

/** How far a copy has come. Links count as files, and what is skipped counts as done. The totals are taken at the start. */
public record Progress(long bytes, long totalBytes, long files, long totalFiles) {}
