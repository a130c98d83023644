package org.cloister.team.internal.model.lists;

import java.util.regex.Pattern;

/**
 * A line without its ending.
 *
 * @param number from 1, as an editor counts
 */
record Line(int number, String text) {
    private static final Pattern NO_COMMENT = Pattern.compile("#([,;|\t]|N/A|NV\\b|[A-Z/0]++[!?])");

    /** A spreadsheet saves an empty row as separators and quotes. */
    boolean isEmptyRow() {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Text.isPadding(c) && ",;|\"".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Neither the heading of a column of row numbers, nor a spreadsheet's error in place of a value ("#N/A"). */
    boolean isComment() {
        String start = text.stripLeading();
        return start.startsWith(start.startsWith("\"") ? "\"#" : "#")
                && !NO_COMMENT.matcher(start.replace("\"", "")).lookingAt();
    }
}
