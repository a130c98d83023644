package org.cloister.vault.internal.usecase.files;

import java.util.List;
import org.cloister.vault.internal.model.Problem;

/**
 * What a {@code put} or {@code get} did.
 *
 * @param files the files and links that were copied
 * @param upToDate those that {@code -u} left alone
 * @param notes sentences for the user that are no failure: special files that were skipped, and conflict copies
 */
public record CopyResult(long files, long bytes, long upToDate, List<String> notes, List<Problem> problems) {}
