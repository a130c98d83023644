package org.cloister.bench.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.concurrent.CountDownLatch;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.cryptomator.frontend.fuse.mount.LinuxFuseMountProvider;
import org.cryptomator.integrations.mount.MountFailedException;
import org.cryptomator.integrations.mount.MountService;

/** Cryptomator's own libraries as a program, with nothing of Cloister's in the way. */
final class StockCryptoFs {
    private StockCryptoFs() {}

    /** Takes {@code put VAULT FILE NAME}, {@code get VAULT NAME FILE} or {@code mount VAULT DIR}, and reads the password. */
    public static void main(String[] args) throws IOException, MountFailedException, InterruptedException {
        try (FileSystem vault = open(Path.of(args[1]), new String(System.in.readAllBytes(), UTF_8))) {
            switch (args[0]) {
                case "put" -> copy(Path.of(args[2]), vault.getPath("/", args[3]));
                case "get" -> copy(vault.getPath("/", args[2]), Path.of(args[3]));
                case "mount" -> serve(vault, Path.of(args[2]));
                default -> throw new IllegalArgumentException(args[0]);
            }
        }
    }

    static FileSystem open(Path vault, String passwordLine) throws IOException {
        MasterkeyFileAccess keys = new MasterkeyFileAccess(new byte[0], new SecureRandom());
        return CryptoFileSystemProvider.newFileSystem(
                vault,
                CryptoFileSystemProperties.cryptoFileSystemProperties()
                        .withKeyLoader(_ -> keys.load(vault.resolve("masterkey.cryptomator"), passwordLine.strip()))
                        .build());
    }

    private static void copy(Path source, Path target) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(Load.MIB);
        try (FileChannel in = FileChannel.open(source, READ);
                FileChannel out = FileChannel.open(target, CREATE_NEW, WRITE)) {
            while (in.read(buffer.clear()) > 0) {
                for (buffer.flip(); buffer.hasRemaining(); ) {
                    out.write(buffer);
                }
            }
        }
    }

    /** With the adapter's default flags, until the process is ended. */
    private static void serve(FileSystem vault, Path folder)
            throws IOException, MountFailedException, InterruptedException {
        MountService fuse = new LinuxFuseMountProvider();
        fuse.forFileSystem(vault.getPath("/"))
                .setMountFlags(fuse.getDefaultMountFlags())
                .setMountpoint(folder)
                .mount();
        new CountDownLatch(1).await();
    }
}
