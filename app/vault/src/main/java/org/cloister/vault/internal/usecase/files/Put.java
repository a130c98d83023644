package org.cloister.vault.internal.usecase.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.jspecify.annotations.Nullable;

/** Copies a local tree into a vault. It first goes through the whole source, so that one with a bad name or depth changes nothing. */
final class Put {
    private final VaultFileSystem vault;
    private final CopyOptions options;
    private final Tally tally;
    private final Pump pump;

    Put(VaultFileSystem vault, CopyOptions options, Tally tally) {
        this.vault = vault;
        this.options = options;
        this.tally = tally;
        this.pump = new Pump(tally);
    }

    CopyResult run(Path source, Path target) throws IOException {
        survey(source, target);
        copy(source, target);
        return tally.result(List.of());
    }

    static BasicFileAttributes attributesOf(Path source) throws IOException {
        BasicFileAttributes attributes = Disk.stat(source);
        if (attributes == null) {
            throw new NoSuchFileException(source.toString(), null, "no such file or folder");
        }
        return attributes;
    }

    /** Java reads a name that is not text in the locale's encoding with replacement characters, which would merge names. */
    static String nameOf(Path source) throws CloisterException {
        String name = Disk.nameOf(source);
        if (!isText(requireNonNull(source.getFileName()))) {
            throw notText("The name of " + source);
        }
        return name;
    }

    private void survey(Path source, Path target) throws IOException {
        Tally.checkCancelled();
        BasicFileAttributes attributes = attributesOf(source);
        if (attributes.isDirectory()) {
            Depth.check(target);
            Map<Path, Path> sources = new HashMap<>();
            for (Path child : Disk.children(source)) {
                Path childTarget = target.resolve(nameOf(child));
                Path twin = sources.put(childTarget, child);
                if (twin != null) {
                    throw CloisterException.invalidInput(
                            twin + " and " + child
                                    + " differ only in how their accents are encoded, so they are one name in a vault. Rename one of them.");
                }
                survey(child, childTarget);
            }
        } else if (attributes.isSymbolicLink() && !isText(Files.readSymbolicLink(source))) {
            throw notText("The target of " + source);
        } else if (!attributes.isOther()) {
            tally.expect(attributes);
        }
    }

    private void copy(Path source, Path target) throws IOException {
        Tally.checkCancelled();
        BasicFileAttributes attributes = attributesOf(source);
        if (attributes.isOther()) {
            tally.note("Skipped " + source + ": a vault holds no pipes, sockets or devices.");
            return;
        }
        Entry present = vault.find(target).orElse(null);
        if (present != null && present.attributes().isDirectory() != attributes.isDirectory()) {
            throw present.problem() != null
                    ? present.problem()
                    : CloisterException.invalidInput("Cannot put " + source + " over " + target
                            + ", since only one of them is a folder. Move or remove " + target + " first.");
        } else if (attributes.isDirectory()) {
            copyFolder(source, attributes, target, present);
        } else if (options.update()
                && present != null
                && present.problem() == null
                && !Get.isNewer(attributes, present.attributes())) {
            tally.upToDate(attributes);
        } else if (attributes.isSymbolicLink()) {
            String leadsTo = Files.readSymbolicLink(source)
                    .toString()
                    .replace(source.getFileSystem().getSeparator(), "/");
            vault.replaceWithLink(target, leadsTo, attributes.lastModifiedTime());
            tally.copied(attributes);
        } else {
            copyFile(source, attributes, target);
            tally.copied(attributes);
        }
    }

    private void copyFolder(Path source, BasicFileAttributes attributes, Path target, @Nullable Entry present)
            throws IOException {
        if (present == null) {
            Files.createDirectory(target, Permissions.forCopy(attributes, target));
        }
        for (Path child : Disk.children(source)) {
            copy(child, target.resolve(nameOf(child)));
        }
        Files.setLastModifiedTime(target, attributes.lastModifiedTime());
    }

    private void copyFile(Path source, BasicFileAttributes attributes, Path target) throws IOException {
        try (FileChannel in = FileChannel.open(source, READ, NOFOLLOW_LINKS);
                Replacement out = vault.replace(target, Permissions.forCopy(attributes, target))) {
            pump.run(in, attributes.size(), out::write);
            out.commit(attributes.lastModifiedTime());
        }
    }

    private static boolean isText(Path path) {
        try {
            return path.toString().indexOf('\uFFFD') < 0
                    || path.equals(path.getFileSystem().getPath(path.toString()));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static CloisterException notText(String what) {
        return CloisterException.invalidInput(
                what + " is not valid text in this locale. Change it, or use a UTF-8 locale.");
    }
}
