package org.cloister.vault.internal.fs;

import org.cloister.vault.internal.protect.Version;
import org.cryptomator.cryptofs.common.Constants;

/** What an entry is. Where storage holds several kinds under one name, the first of these keeps the name. */
public enum Kind {
    FOLDER(Constants.DIR_FILE_NAME),
    LINK(Constants.SYMLINK_FILE_NAME),
    FILE(Constants.CONTENTS_FILE_NAME);

    private final String payloadName;

    Kind(String payloadName) {
        this.payloadName = payloadName;
    }

    /** What is absent counts as a file. */
    static Kind of(Version version) {
        return version instanceof Version.Folder ? FOLDER : version instanceof Version.Link ? LINK : FILE;
    }

    /** The name of the file that holds the folder's id, the link's target or the contents, inside a holder. */
    String payloadName() {
        return payloadName;
    }
}
