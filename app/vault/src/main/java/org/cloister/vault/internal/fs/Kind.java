package org.cloister.vault.internal.fs;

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

    /** The name of the file that holds the folder's id, the link's target or the contents, inside a holder. */
    String payloadName() {
        return payloadName;
    }
}
