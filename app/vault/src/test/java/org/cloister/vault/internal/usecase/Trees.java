package org.cloister.vault.internal.usecase;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Id;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;

/** A small tree with one of everything, and ways to compare trees. */
public final class Trees {
    /** The files and links that {@link #fill} makes. */
    public static final int FILES = 5;

    private Trees() {}

    public static List<String> fill(OpenVault vault) throws IOException {
        FileSystem files = vault.fileSystem();
        Files.createDirectories(files.getPath("/docs/deep"));
        Files.createDirectories(files.getPath("/empty"));
        Files.writeString(files.getPath("/docs/large"), "large ".repeat(30_000));
        Files.writeString(files.getPath("/docs/deep/" + "long".repeat(50)), "long name");
        Files.writeString(files.getPath("/docs/nothing"), "");
        Files.writeString(files.getPath("/2001"), "old");
        Files.createSymbolicLink(files.getPath("/link"), files.getPath("docs/large"));
        for (String path : List.of("/2001", "/docs")) {
            Files.setLastModifiedTime(files.getPath(path), FileTime.from(Instant.parse("2001-02-03T04:05:06Z")));
        }
        return describe(vault);
    }

    /** A line for each entry below the root: its path, time and contents. */
    public static List<String> describe(OpenVault vault) throws IOException {
        return describe(vault.fileSystem());
    }

    public static List<String> describeInStockCryptoFs(Path vault, String password) throws IOException {
        MasterkeyFileAccess keys = new MasterkeyFileAccess(new byte[0], new SecureRandom());
        try (FileSystem stock = CryptoFileSystemProvider.newFileSystem(
                vault,
                CryptoFileSystemProperties.cryptoFileSystemProperties()
                        .withKeyLoader(_ -> keys.load(vault.resolve("masterkey.cryptomator"), password))
                        .build())) {
            return describe(stock);
        }
    }

    /** Copies the files that the other folder lacks, as a sync client would. */
    public static void copyMissing(Path from, Path to) throws IOException {
        for (Path file : Story.filesIn(from)) {
            Path copy = to.resolve(from.relativize(file));
            if (!Files.exists(copy)) {
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    private static List<String> describe(FileSystem files) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(files.getPath("/"))) {
            for (Path path : paths.skip(1).toList()) {
                Object contents = Files.isSymbolicLink(path)
                        ? Files.readSymbolicLink(path)
                        : Files.isDirectory(path) ? "folder" : Id.hash(Files.readAllBytes(path));
                lines.add(path + " " + Files.getLastModifiedTime(path, NOFOLLOW_LINKS) + " " + contents);
            }
        }
        lines.sort(null);
        return lines;
    }
}
