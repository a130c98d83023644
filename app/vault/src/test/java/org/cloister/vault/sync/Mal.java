package org.cloister.vault.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.sync.Tally.Situation.FORGERY;
import static org.cloister.vault.sync.Tally.Situation.WRITE_AFTER_REMOVAL;
import static org.cloister.vault.sync.Tally.Situation.WRITE_OPENED_BY_HOARDED_KEYS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.vault.internal.keyring.Forger;

/** The member who gets removed. Mal sees each version of each file as it is written, and can add files to the cloud. */
final class Mal implements AutoCloseable {
    private final Machine machine;
    private final Cloud cloud;
    private final Forger forger;
    private final Set<ByteBuffer> overheard = new HashSet<>();
    private final Set<String> secrets = new HashSet<>();

    Mal(Machine machine, Cloud cloud) throws IOException {
        this.machine = machine;
        this.cloud = cloud;
        overhear(cloud.files);
        forger = new Forger(machine.team, machine.vault, machine.workspace.home(), Machine.PROFILE_PASSWORD);
    }

    Path forge() throws IOException {
        Path file = forger.forge(cloud.random);
        cloud.files.put(machine.synced.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
        cloud.tally.count(FORGERY);
        return file;
    }

    void mustNotRead(String line) {
        secrets.add(line);
        cloud.tally.count(WRITE_AFTER_REMOVAL);
    }

    /** Judges R12 by keys. Call it before each add or share that may let Mal in again, which ends what R12 promised. */
    void tryEveryKey() throws IOException {
        if (secrets.isEmpty()) {
            return;
        }
        List<String> read = forger.decryptAll().stream().flatMap(String::lines).toList();
        assertThat(read).as("R12").noneMatch(secrets::contains);
        if (read.stream().anyMatch(line -> line.startsWith("write "))) {
            cloud.tally.count(WRITE_OPENED_BY_HOARDED_KEYS);
        }
        secrets.clear();
    }

    @Override
    public void close() throws IOException {
        forger.close();
    }

    /** Call it with a machine's files after each thing that the product does there. */
    void overhear(Map<Path, ByteBuffer> files) throws IOException {
        for (Map.Entry<Path, ByteBuffer> file : files.entrySet()) {
            Path copy = machine.synced.resolve(file.getKey());
            if (overheard.add(file.getValue())) {
                if (Files.exists(copy)) {
                    if (!file.getKey().startsWith("vault/d")) {
                        continue; // A record that is still being downloaded.
                    }
                    copy = copy.resolveSibling("version-" + overheard.size());
                }
                Files.createDirectories(copy.getParent());
                Files.write(copy, file.getValue().array());
            }
        }
    }
}
