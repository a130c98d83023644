package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.acl.RuleParser;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.v1.KeyFileParsers;

/** What a vault's folder holds beside its keyring and its ledger. */
class FilesFuzzTest extends FuzzTarget {
    private static final String INNER_ID = "inner";
    private static final int MOST_ENTRIES = 12;
    private static final byte[] DATA = Fixtures.bytes(Engine.CHUNK_BYTES + 100);
    private static final String POINTER = new Pointer(Id.hash(DATA), 5).target();

    /**
     * A line has a name, a stored path and its content, with tabs between. In the path, {@code *} is the name encrypted
     * and a leading {@code +} the inner folder. Content after {@code =} is sealed, and {@code *} is the long name.
     */
    private static final String[] TREES = {
        "a.txt\t*.c9r\t=data\na.txt\t* (conflict).c9r\t=\nb\t*-HOST.c9r\t=x\nc\t.*.c9r.icloud\t",
        "d\t*.c9r/dir.c9r\tinner\nd\t*.c9r/dir (1).c9r\tother\ne\t+*.c9r/dir.c9r\tinner\n\t+dirid.c9r\t=inner",
        "l\t*.c9r/symlink.c9r\t=../l\nm\t*.c9r/symlink.c9r\t=" + POINTER + "\n..\t*.c9r\t=x\n\tx.c9r/\t",
        "%1$s\t*.c9s/name.c9s\t*\n%1$s\t*.c9s/contents.c9r\t=data".formatted(TestVault.LONG)
    };

    @Override
    protected List<Parser> parsers(Path scratch) throws IOException {
        List<Parser> parsers = new ArrayList<>(KeyFileParsers.in(Files.createDirectory(scratch.resolve("keys"))));
        TestVault tree = closedAtEnd(new TestVault(scratch.resolve("tree"), TestVault.Mode.SGX));
        parsers.add(new Parser("tree", 60, texts(TREES), input -> readTree(tree, text(input))));
        for (TestVault.Mode mode : List.of(TestVault.Mode.SGX, TestVault.Mode.SIV_GCM)) {
            parsers.add(damage(closedAtEnd(new TestVault(scratch.resolve(mode.name()), mode)), mode));
        }
        parsers.add(new Parser("pointer", 200, texts(POINTER), input -> {
            Pointer pointer = accepted(Pointer.parse(text(input)));
            assertThat(pointer.target()).isEqualTo(text(input));
            assertThat(pointer.size()).isNotNegative();
        }));
        parsers.add(RuleParser.create());
        return parsers;
    }

    /** Six bytes of an input say where to write, what, and how much to cut off. Only {@code v1} can be cut unnoticed. */
    private static Parser damage(TestVault vault, TestVault.Mode mode) throws IOException {
        Path file = Files.write(vault.path("file"), DATA);
        Path payload = vault.payload("file");
        byte[] sound = Files.readAllBytes(payload);
        return new Parser(mode + " contents", 30, List.of(new byte[6], new byte[12]), input -> {
            byte[] stored = sound.clone();
            for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 6 && stored.length > 0; ) {
                stored[in.getChar() % stored.length] ^= (byte) in.getShort();
                stored = Arrays.copyOf(stored, Math.clamp(stored.length - in.getShort(), 0, 2 * sound.length));
            }
            Files.write(payload, stored);
            byte[] read = Files.readAllBytes(file);
            boolean isCutAtChunk = mode != TestVault.Mode.SGX && read.length % Engine.CHUNK_BYTES == 0;
            assertThat(read).isEqualTo(isCutAtChunk ? Arrays.copyOf(DATA, read.length) : DATA);
        });
    }

    private static void readTree(TestVault vault, String lines) throws IOException {
        try (VaultFileSystem fs = vault.open(null)) {
            Folder root = fs.names().folder("", null);
            Folder inner = fs.names().folder(INNER_ID, null);
            for (Folder folder : List.of(root, inner)) {
                Disk.deleteTree(folder.stored());
                Files.createDirectories(folder.stored());
            }
            for (String line : lines.lines().limit(MOST_ENTRIES).toList()) {
                String[] parts = Arrays.copyOf((line + "\t\t").split("\t", -1), 3);
                plant(
                        fs,
                        parts[1].startsWith("+") ? inner : root,
                        parts[0],
                        parts[1].replaceFirst("^\\+", ""),
                        parts[2]);
            }
            new ContentFolders(fs).recoverId(inner.stored());
            readFolder(fs, fs.getPath("/"));
        }
    }

    private static void plant(VaultFileSystem fs, Folder folder, String name, String path, String content)
            throws IOException {
        Slot slot = fs.names().slot(folder, name);
        String encrypted = Disk.nameOf(slot.entry()).replaceFirst("\\.c9.$", "");
        byte[] bytes = content.equals("*") ? String.valueOf(slot.longName()).getBytes(UTF_8) : content.getBytes(UTF_8);
        if (content.startsWith("=") && bytes.length <= Engine.CHUNK_BYTES) {
            bytes = fs.contents().sealSingleChunk(Arrays.copyOfRange(bytes, 1, bytes.length));
        }
        try {
            Path file = folder.stored().resolve(path.replace("*", encrypted)).normalize();
            if (file.startsWith(folder.stored())) {
                Files.createDirectories(path.endsWith("/") ? file : file.getParent());
                Files.write(file, bytes);
            }
        } catch (FileSystemException | InvalidPathException _) {
            // Storage cannot hold it, or it is a folder.
        }
    }

    /** A listing never fails, each name in it finds its entry, and only a refusal stops one from being read. */
    private static void readFolder(VaultFileSystem fs, Path folder) throws IOException {
        for (Entry entry : assertDoesNotThrow(() -> fs.list(folder))) {
            assertThat(entry.path().getParent().toString()).isEqualTo(folder.toString());
            assertThat(fs.find(entry.path()).map(Entry::kind)).contains(entry.kind());
            try {
                switch (entry.kind()) {
                    case FILE ->
                        assertThat(Files.readAllBytes(entry.path()))
                                .hasSize((int) entry.attributes().size());
                    case LINK -> Files.readSymbolicLink(entry.path());
                    case FOLDER -> {
                        if (entry.problem() == null) {
                            readFolder(fs, entry.path());
                        }
                    }
                }
                Pointer.of(fs, entry);
            } catch (CloisterException refusal) {
                assertThat(refusal.reason()).isIn(CloisterException.Reason.DAMAGED, CloisterException.Reason.SYNCING);
            }
        }
    }
}
