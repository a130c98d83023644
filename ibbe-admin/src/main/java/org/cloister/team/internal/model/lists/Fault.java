package org.cloister.team.internal.model.lists;

import java.io.IOException;

/** Why a list is refused, before the list's name is put in front. */
final class Fault extends IOException {
    private static final long serialVersionUID = 1L;

    private Fault(String afterName) {
        super(afterName);
    }

    static Fault at(int line, String causeAndFix) {
        return new Fault(", line " + line + ": " + causeAndFix);
    }

    /** A fault of the file as a whole, worded to follow its name: "is a picture. ...". */
    static Fault ofFile(String causeAndFix) {
        return new Fault(" " + causeAndFix);
    }

    String messageAbout(String name) {
        return name + getMessage();
    }
}
