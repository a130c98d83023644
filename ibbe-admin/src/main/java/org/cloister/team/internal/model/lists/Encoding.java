package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;

/** How a list's bytes stand for text. */
final class Encoding {
    static final int TELLING_BYTES = 64;
    static final String SAVE_AS_TEXT = "Save or export the list as CSV or plain text, and name that file.";

    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final Map<String, String> NOT_TEXT = Map.of(
            "PK\3\4", "a spreadsheet (.xlsx, .ods) or another ZIP archive",
            "\320\317\21\340", "a spreadsheet (.xls) or another Office file",
            "\37\213", "a compressed file",
            "%PDF-", "a PDF document",
            "{\\rtf", "a rich text document");

    private Encoding() {}

    /**
     * The charset of a file that begins so. ISO 8859-1 stands for "not known yet": it keeps the bytes as they are, for
     * {@link #decode} to settle line by line.
     */
    static Charset of(byte[] start) throws Fault {
        String bytes = new String(start, ISO_8859_1);
        for (Map.Entry<String, String> kind : NOT_TEXT.entrySet()) {
            if (bytes.startsWith(kind.getKey())) {
                throw Fault.ofFile("is " + kind.getValue() + ". " + SAVE_AS_TEXT);
            }
        }
        for (Charset marked : new Charset[] {UTF_8, UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE}) {
            if (bytes.startsWith(new String("\uFEFF".getBytes(marked), ISO_8859_1))) {
                return marked;
            }
        }
        if (isMostlyZero(start, 1)) {
            return UTF_16LE;
        }
        return isMostlyZero(start, 0) ? UTF_16BE : ISO_8859_1;
    }

    /** Bytes, held one to a character, as UTF-8 if they are that, and otherwise as Windows-1252. */
    static String decode(String held) {
        byte[] bytes = held.getBytes(ISO_8859_1);
        String text = new String(bytes, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : new String(bytes, WINDOWS_1252);
    }

    /** Latin letters in UTF-16 leave every other byte zero. */
    private static boolean isMostlyZero(byte[] bytes, int first) {
        int zeros = 0;
        for (int i = first; i < bytes.length; i += 2) {
            zeros += bytes[i] == 0 ? 1 : 0;
        }
        return zeros > bytes.length / 4;
    }
}
