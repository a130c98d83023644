package org.cloister.vault.internal.usecase.files;

/**
 * As in {@code cp}.
 *
 * @param noTargetDirectory {@code -T}: copy as the destination, even if that is a folder
 * @param update {@code -u}: leave a file alone unless the source is newer
 */
public record CopyOptions(boolean noTargetDirectory, boolean update) {
    public static final CopyOptions DEFAULT = new CopyOptions(false, false);
}
