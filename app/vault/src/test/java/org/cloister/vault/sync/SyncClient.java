package org.cloister.vault.sync;

import static org.cloister.vault.sync.Tally.Situation.COPIED_RECORD;
import static org.cloister.vault.sync.Tally.Situation.FILE_CONFLICT;
import static org.cloister.vault.sync.Tally.Situation.FOLDER_CONFLICT;
import static org.cloister.vault.sync.Tally.Situation.HALF_WRITTEN_FILE;
import static org.cloister.vault.sync.Tally.Situation.PLACEHOLDER;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Carries files between one machine's folder and the cloud, one by one and in any order. The first upload wins. */
final class SyncClient {
    /** A file's header, and the nonce and tag of its first chunk. */
    private static final int BEFORE_A_CHUNK = 68 + 28;

    private final Path folder;
    private final Brand brand;
    private final Cloud cloud;
    private final Scanner scanner;
    /** Each file as this client last left it. What differs from that has been changed on this machine. */
    private final Map<Path, ByteBuffer> left = new HashMap<>();

    /** Downloads that left a placeholder or a temporary file, which goes if the file is deleted meanwhile. */
    private final Set<Path> begun = new HashSet<>();

    SyncClient(Path folder, Brand brand, Cloud cloud) throws IOException {
        this.folder = folder;
        this.brand = brand;
        this.cloud = cloud;
        this.scanner = new Scanner(folder);
        for (Path file : pending(Map.of())) {
            write(file, cloud.files.get(file).array());
            left.put(file, cloud.files.get(file));
        }
    }

    Map<Path, ByteBuffer> files() throws IOException {
        return scanner.scan();
    }

    Brand brand() {
        return brand;
    }

    /** Deals with some of the files that differ, and leaves a few of those unfinished. */
    void syncSome() throws IOException {
        Map<Path, ByteBuffer> here = files();
        List<Path> files = pending(here);
        for (Path file : files.subList(0, cloud.random.nextInt(files.size() + 1))) {
            ByteBuffer local = here.get(file);
            if (Objects.equals(local, left.get(file)) && cloud.files.containsKey(file) && isChance(5)) {
                beginDownload(file);
            } else {
                sync(file, local);
                if (isRecord(file) && cloud.files.containsKey(file) && isChance(20)) {
                    Files.copy(folder.resolve(file), conflictCopyOf(file));
                    cloud.tally.count(COPIED_RECORD);
                }
            }
        }
    }

    /** Returns whether any file differed. */
    boolean syncAll() throws IOException {
        Map<Path, ByteBuffer> here = files();
        List<Path> files = pending(here);
        for (Path file : files) {
            sync(file, here.get(file));
        }
        return !files.isEmpty();
    }

    private List<Path> pending(Map<Path, ByteBuffer> here) {
        List<Path> files = new ArrayList<>(Stream.concat(here.keySet().stream(), cloud.files.keySet().stream())
                .distinct()
                .filter(file -> !Objects.equals(here.get(file), cloud.files.get(file)))
                .toList());
        begun.stream()
                .filter(file -> !here.containsKey(file) && !cloud.files.containsKey(file))
                .forEach(files::add);
        files.sort(Comparator.comparingInt(cloud::rankOf));
        Collections.shuffle(files, cloud.random);
        return files;
    }

    private void sync(Path file, ByteBuffer local) throws IOException {
        if (Objects.equals(local, left.get(file))) {
            download(file);
        } else if (Objects.equals(cloud.files.get(file), left.get(file))) {
            cloud.files.compute(file, (_, _) -> local);
            left.put(file, local);
        } else {
            if (local != null) {
                Files.move(folder.resolve(file), conflictCopyOf(file));
                cloud.tally.count(file.endsWith("dir.c9r") ? FOLDER_CONFLICT : FILE_CONFLICT);
            }
            download(file);
        }
    }

    private void download(Path file) throws IOException {
        ByteBuffer content = cloud.files.get(file);
        for (Path old : List.of(file, Brand.placeholderOf(file), brand.temporaryOf(file))) {
            Files.deleteIfExists(folder.resolve(old));
        }
        if (content != null) {
            write(file, content.array());
        }
        left.put(file, content);
        begun.remove(file);
    }

    /** Contents that are half-written under their own name stop before a chunk: part of one looks like damage. */
    private void beginDownload(Path file) throws IOException {
        begun.add(file);
        if (brand == Brand.ICLOUD) {
            Files.deleteIfExists(folder.resolve(file));
            write(Brand.placeholderOf(file), "bplist00".getBytes());
            left.remove(file);
            cloud.tally.count(PLACEHOLDER);
            return;
        }
        byte[] whole = cloud.files.get(file).array();
        int longest = file.toString().endsWith(".c9r") ? Math.min(whole.length, BEFORE_A_CHUNK) : whole.length;
        byte[] start = Arrays.copyOf(whole, (int) (longest * cloud.random.nextDouble()));
        if (isChance(2)) {
            write(file, start);
            left.put(file, ByteBuffer.wrap(start));
        } else {
            write(brand.temporaryOf(file), start);
        }
        cloud.tally.count(HALF_WRITTEN_FILE);
    }

    private void write(Path file, byte[] content) throws IOException {
        Path target = folder.resolve(file);
        if (!Files.isDirectory(target.getParent())) {
            Files.createDirectories(target.getParent());
        }
        Files.write(target, content);
    }

    private Path conflictCopyOf(Path file) {
        return folder.resolve(brand.conflictCopyOf(file, cloud.nextCopyNumber()));
    }

    private boolean isChance(int oneIn) {
        return cloud.random.nextInt(oneIn) == 0;
    }

    private static boolean isRecord(Path file) {
        return file.getFileName().toString().matches(".*[0-9a-f]{64}\\.(rec|pack)");
    }
}
