package org.cloister.vault.internal.protect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.fuzz.Outline.ENGINE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.NewKeyring;
import org.cloister.vault.internal.keyring.OwnerHolder;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileKeys;
import org.cloister.vault.internal.usecase.Workspaces;
import org.cloister.vault.internal.v1.ConfigFile;
import org.cloister.vault.internal.v1.KeyFile;
import org.cloister.vault.internal.v1.V1Vault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives a vault's readers more than {@code docs/limits.md} allows, in a JVM whose heap could not hold it. */
class PastTheLimitsTest {
    private static final Id ID = Id.hash(new byte[0]);
    private static final long HUGE = 1L << 30;

    @Test
    void eachIsRefusedInASmallHeap(@TempDir Path root) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-Xmn8m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        PastTheLimitsTest.class.getName(),
                        root.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        ledger(new Site(root, ID, ID, root.resolve("anchors")));
        keyring(new KeyringFolder(root.resolve("keyring")));

        plant(root.resolve(KeyFile.NAME), HUGE);
        assertRefused(() -> V1Vault.describe(root), "no key file");
        plant(root.resolve(ConfigFile.NAME), HUGE);
        assertRefused(() -> V1Vault.describe(root), "no vault config");
        plant(root.resolve("key.rec"), HUGE);
        ProfileKeys keys = new ProfileKeys(new Profile(root), Workspaces.ONE_HASH, _ -> new SecretBytes(new byte[1]));
        assertRefused(() -> keys.profileKey(ENGINE), "damaged");
    }

    private static void ledger(Site site) throws IOException {
        Ledger ledger = new Ledger(site, new byte[64], false);
        MultisetHash tree = new MultisetHash(ID, 1);
        ledger.roots().write(1, new Root(new Clock(Map.of(1L, 1L)), 0, tree, Map.of()));
        Shelf nodes = ledger.tree().shelf();
        nodes.write(new HashTree.Ref(Span.ALL, tree).label(), new byte[0]);
        plant(Disk.children(nodes.folder()).getFirst(), 64 << 20);
        assertRefused(() -> ledger.state().versionsIn(""), "protect --reset");

        for (int number = 0; number < 20; number++) {
            plant(site.stored().resolve("root-" + number), 16 << 20);
        }
        assertRefused(ledger::state, "32 MiB");
    }

    private static void keyring(KeyringFolder folder) throws IOException {
        SecretBytes key = new SecretBytes(Outline.secret(0));
        VaultKey vault = new NewKeyring(null, key, new SecretBytes(new byte[64]), 220, false, Optional.empty())
                .writeTo(folder, ENGINE, Workspaces.ONE_HASH, key, Instant.EPOCH);
        for (int number = 0; number <= 10_000; number++) {
            Files.createFile(folder.path().resolve("epoch-" + Id.random() + ".rec"));
        }
        Keyring.Place place = new Keyring.Place(vault, folder, folder);
        assertRefused(
                () -> Keyring.unlock(ENGINE, place, new OwnerHolder(ENGINE, key), _ -> Optional.empty()),
                "10000 epoch files");

        Draft list = new Draft(Kind.ACCESS_LIST)
                .time(1, Instant.EPOCH)
                .bytes(2, vault.owner().bytes())
                .id(3, ID)
                .u32(4, 220);
        for (int number = 0; number < 64; number++) {
            SignedRecord planted = list.sign(Id.random(), ENGINE, Outline.key(0));
            Files.write(folder.path().resolve("list-" + planted.id() + ".rec"), planted.bytes());
        }
        assertRefused(() -> folder.allegedVaults(_ -> folder), "64 vaults");
    }

    /** It has holes, and so takes no room. */
    private static void plant(Path path, long bytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(bytes);
        }
    }

    private static void assertRefused(ThrowingCallable reading, String phrase) {
        assertThatThrownBy(reading).isInstanceOf(CloisterException.class).hasMessageContaining(phrase);
    }
}
