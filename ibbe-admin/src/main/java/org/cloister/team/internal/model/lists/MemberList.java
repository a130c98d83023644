package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;

/**
 * The people that a file names: a plain list, a line of recipients, or a directory's export as CSV or LDIF.
 *
 * <p>A list decides who gets keys, so reading never guesses. One bad line or ambiguous column refuses the whole list,
 * with a {@link CloisterException} of reason {@code INVALID_INPUT} that names the line, the value and the fix.
 *
 * @param addresses distinct, in the file's order, never empty
 * @param notes sentences on what was skipped, which the caller must show; few, however long the list
 */
public record MemberList(List<Address> addresses, List<String> notes) {
    public MemberList {
        addresses = List.copyOf(addresses);
        notes = List.copyOf(notes);
    }

    public static MemberList read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw CloisterException.invalidInput(file + " is a folder. Name the file that lists the members.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (NoSuchFileException _) {
            throw CloisterException.invalidInput("There is no file " + file + ". Check the path.");
        } catch (AccessDeniedException _) {
            throw CloisterException.invalidInput("You may not read " + file + ". Check its permissions.");
        }
    }

    /** Reads what was typed or pasted. */
    public static MemberList parse(String text, String nameForMessages) throws IOException {
        return read(new ByteArrayInputStream(text.getBytes(UTF_8)), nameForMessages);
    }

    /** Reads to the end of the stream or to the first fault, and leaves the stream open. */
    public static MemberList read(InputStream in, String nameForMessages) throws IOException {
        return ListReader.read(in, nameForMessages);
    }
}
