package org.cloister.bench.internal.serve;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SplittableRandom;
import org.cloister.bench.internal.Stopwatch;
import org.jspecify.annotations.Nullable;

/**
 * One client of a load. It writes, reads, lists, moves and deletes in a folder of its own, and so knows what each file
 * must hold. With all the others it increments one counter, each time on condition that nobody came between.
 */
final class Worker {
    static final String COUNTER = "/counter";

    private static final int NAMES = 8;
    private static final int LARGEST_BITS = 19;

    private final Client client;
    private final String folder;
    private final Random random;
    private final Tally tally;
    /** By path, the seed of what the server last acknowledged. A file is left out while its fate is unknown. */
    private final Map<String, OptionalLong> expected = new HashMap<>();

    /** Makes the folder, and so opens the connection. */
    Worker(Client client, String folder, long seed, Tally tally) throws IOException {
        client.makeFolder(folder);
        this.client = client;
        this.folder = folder;
        this.random = new Random(seed);
        this.tally = tally;
    }

    /** Sends one request after another until a time of {@link System#nanoTime}. */
    void work(long until) throws IOException {
        while (System.nanoTime() - until < 0) {
            Stopwatch.requireUninterrupted();
            try {
                step();
            } catch (IOException e) {
                tally.error(e);
            }
        }
    }

    /** Compares the vault itself with all that was acknowledged. */
    void audit(FileSystem vault) throws IOException {
        for (String path : List.copyOf(expected.keySet())) {
            Path file = vault.getPath(path);
            compare(path, Files.exists(file) ? Files.readAllBytes(file) : null);
        }
    }

    private void step() throws IOException {
        String path = somePath();
        boolean exists = expected.getOrDefault(path, OptionalLong.empty()).isPresent();
        tally.requests.increment();
        switch (random.nextInt(10)) {
            case 0, 1, 2 -> write(path);
            case 3 -> client.list(folder);
            case 4 -> increment();
            case 5 -> {
                if (exists) {
                    moveOrDelete(path, somePath());
                } else {
                    write(path);
                }
            }
            default -> read(path);
        }
    }

    private void write(String path) throws IOException {
        long seed = random.nextLong();
        expected.remove(path);
        Client.succeeded(client.put(path, content(seed)));
        expected.put(path, OptionalLong.of(seed));
    }

    private void read(String path) throws IOException {
        HttpResponse<byte[]> response = client.get(path);
        compare(
                path,
                response.statusCode() == Client.NOT_FOUND
                        ? null
                        : Client.succeeded(response).body());
    }

    private void moveOrDelete(String from, String to) throws IOException {
        OptionalLong moved = requireNonNull(expected.remove(from));
        if (to.compareTo(from) <= 0) {
            client.delete(from);
        } else {
            expected.remove(to);
            client.move(from, to);
            expected.put(to, moved);
        }
        expected.put(from, OptionalLong.empty());
    }

    private void increment() throws IOException {
        HttpResponse<byte[]> present = Client.succeeded(client.get(COUNTER));
        String version = present.headers().firstValue("ETag").orElseThrow(() -> new IOException("There is no ETag."));
        tally.requests.increment();
        HttpResponse<byte[]> response = client.put(COUNTER, counter(count(present.body()) + 1), "If-Match", version);
        if (response.statusCode() != Client.PRECONDITION_FAILED) {
            Client.succeeded(response);
            tally.increments.increment();
        }
    }

    /** Always of one length, so that a version cannot be told by its size. */
    static byte[] counter(long count) {
        return ByteBuffer.allocate(Long.BYTES).putLong(count).array();
    }

    static long count(byte[] counter) throws IOException {
        if (counter.length != Long.BYTES) {
            throw new IOException("The counter came back with " + counter.length + " bytes.");
        }
        return ByteBuffer.wrap(counter).getLong();
    }

    private void compare(String path, byte @Nullable [] found) {
        OptionalLong seed = expected.get(path);
        if (seed != null && !Arrays.equals(found, seed.isPresent() ? content(seed.getAsLong()) : null)) {
            tally.lost(path, 1);
            expected.remove(path);
        }
    }

    private String somePath() {
        return folder + "/file-" + random.nextInt(NAMES);
    }

    /** From one byte to 512 KiB, with each order of magnitude as likely as any other. */
    private static byte[] content(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] content = new byte[1 + random.nextInt(1 << random.nextInt(LARGEST_BITS + 1))];
        random.nextBytes(content);
        return content;
    }
}
