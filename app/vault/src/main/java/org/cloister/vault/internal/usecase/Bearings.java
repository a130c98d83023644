package org.cloister.vault.internal.usecase;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Synced;

/** Advice for someone who has taken one folder for another. It goes by file names, so nothing is opened on its word. */
final class Bearings {
    private static final int MOST_CHILDREN = 100;
    private static final int MOST_NAMED = 5;
    /** Hidden files, Cryptomator's own with their copies, and what file managers leave. */
    private static final Pattern BESIDE_A_VAULT =
            Pattern.compile("\\..*|.*\\.cryptomator.*|[cm]|IMPORTANT\\.rtf|desktop\\.ini|Thumbs\\.db|Icon\r");

    private Bearings() {}

    /** The next step for someone who has named this folder for a vault's, without a full stop. */
    static String towardsVault(Path folder) {
        Optional<Path> around = vaultAround(folder);
        if (around.isPresent()) {
            return "It is inside the vault in " + around.get()
                    + ". Name that folder, and give a path in the vault separately";
        } else if (holdsTeam(folder)) {
            return "It is a team's folder. Name a vault's own folder instead";
        }
        return childrenOf(folder).stream()
                .filter(Synced::isVault)
                .findFirst()
                .map(vault -> "Name a vault's own folder, such as " + vault)
                .orElse("Check the path, or run `cloister create`");
    }

    /** Refuses a place for a new vault or team where it would be moved or deleted with a vault. */
    static void requireOutsideVaults(Path folder) throws CloisterException {
        Optional<Path> around = vaultAround(folder);
        if (around.isPresent()) {
            throw CloisterException.invalidInput(
                    folder + " is inside the vault in " + around.get() + ". Choose a folder beside that one.");
        }
    }

    /** What to say of files that were copied into a vault's folder, by someone who took it for the vault. */
    static Optional<String> warningOfStrays(Path vault) {
        List<String> strays = childrenOf(vault).stream()
                .map(Disk::nameOf)
                .filter(name -> !isExpected(name))
                .toList();
        if (strays.isEmpty() || !Synced.isVault(vault)) {
            return Optional.empty();
        }
        return Optional.of("Not encrypted, though in the folder " + vault + ": "
                + strays.stream().limit(MOST_NAMED).collect(joining(", "))
                + (strays.size() > MOST_NAMED ? " and more" : "")
                + ". Copy such files into the unlocked vault, then delete them from its folder.");
    }

    /** A sync client's conflict copy of a folder has more words after its name. */
    private static boolean isExpected(String name) {
        return BESIDE_A_VAULT.matcher(name).matches()
                || VaultPlace.OWN_FOLDERS.stream().anyMatch(own -> name.equals(own) || name.startsWith(own + " "));
    }

    private static Optional<Path> vaultAround(Path folder) {
        Path above = folder.toAbsolutePath().normalize().getParent();
        while (above != null && !Synced.isVault(above)) {
            above = above.getParent();
        }
        return Optional.ofNullable(above);
    }

    /** The first of them, sorted; none if they cannot be listed. */
    private static List<Path> childrenOf(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.limit(MOST_CHILDREN).sorted().toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    private static boolean holdsTeam(Path folder) {
        try {
            return Synced.isTeam(folder);
        } catch (IOException _) {
            return false;
        }
    }
}
