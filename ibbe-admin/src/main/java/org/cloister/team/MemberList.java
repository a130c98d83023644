package org.cloister.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.CloisterException;

/**
 * The people that a file names.
 *
 * @param addresses distinct, in the file's order, never empty
 * @param notes sentences on what was skipped
 */
public record MemberList(List<Address> addresses, List<String> notes) {
    public static MemberList read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        }
    }

    /** Reads to the end of the stream, and leaves it open. */
    public static MemberList read(InputStream in, String nameForMessages) throws IOException {
        Set<Address> addresses = new LinkedHashSet<>();
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        int number = 1;
        for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
            try {
                if (!line.isBlank() && !line.startsWith("#")) {
                    addresses.add(Address.parse(line));
                }
            } catch (CloisterException e) {
                throw CloisterException.invalidInput(nameForMessages + ", line " + number + ": " + e.getMessage());
            }
        }
        if (addresses.isEmpty()) {
            throw CloisterException.invalidInput(nameForMessages + " names nobody. Write one address a line.");
        }
        return new MemberList(List.copyOf(addresses), List.of());
    }
}
