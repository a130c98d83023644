package org.cloister.team.internal.model;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.cloister.team.internal.lists.ApplicantReader;

/** Someone who has asked to join, and the code of their device as they told it. */
public record Applicant(Address address, Code code) {
    /**
     * Reads one address and one code a line, and leaves the stream open. One bad line refuses the whole list.
     *
     * @return distinct, in the stream's order, never empty
     */
    public static List<Applicant> readAll(InputStream in, String nameForMessages) throws IOException {
        return ApplicantReader.read(in, nameForMessages);
    }
}
