package org.cloister.packaging.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.cli.internal.Commands;

/** The build's step that writes the packages' generated files. Nothing of this module is shipped. */
public final class Parts {
    private Parts() {}

    /** Takes the folder to fill, the version, Maven's local repository, and the class path of what is shipped. */
    public static void main(String[] args) throws IOException {
        Path parts = Path.of(args[0]);
        Command root = new Command(Commands.parser(_ -> true).getCommandSpec());
        write(parts.resolve("share/man/man1/cloister.1"), ManualPage.of(root, args[1]));
        write(parts.resolve("share/bash-completion/completions/cloister"), BashCompletion.of(root));
        write(parts.resolve("share/zsh/site-functions/_cloister"), ZshCompletion.of(root));
        write(parts.resolve("share/fish/vendor_completions.d/cloister.fish"), FishCompletion.of(root));

        List<Path> classPath =
                Stream.of(args[3].split(File.pathSeparator, -1)).map(Path::of).toList();
        Notices.write(Library.othersOn(classPath, Path.of(args[2])), parts.resolve("third-party"));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
