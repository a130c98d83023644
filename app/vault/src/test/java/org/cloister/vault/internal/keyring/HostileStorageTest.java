package org.cloister.vault.internal.keyring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.Identity;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.password.PasswordBox;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.password.Stretch;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspaces;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** R5, R6 and R7, on a keyring. */
class HostileStorageTest {
    @AutoClose
    private Story story;

    private Engine engine;
    private KeyringFolder storage;
    private AccessList list;

    @BeforeEach
    void share(@TempDir Path root) throws IOException {
        story = new Story(root);
        story.ada.write("/plan", "first");
        engine = story.ada.workspace.engine();
        storage = KeyringFolder.ofVault(story.vault);
        list = storage.allegedVaults(_ -> storage).getFirst();
    }

    @Test
    void eachChangedByteOfAKeyFileIsRefusedAsDamage() throws IOException {
        story.ben.read("/plan");
        Path sharedEpoch = story.keyring("epoch-").stream()
                .max((a, b) -> Long.compare(a.toFile().length(), b.toFile().length()))
                .orElseThrow();
        sweep(story.keyring("password-").getFirst(), () -> story.ada.openAsOwner(Intent.READ));
        sweep(sharedEpoch, () -> story.ada.read("/plan"));
        for (Path file : story.keyring("list-")) {
            sweep(file, () -> story.ada.open(Intent.WRITE));
        }
        assertThat(story.ada.read("/plan")).isEqualTo("first");
    }

    @Test
    void eachMissingKeyFileIsLag() throws IOException {
        Story.Person laptop = story.person("laptop", TestEngines.USUAL);
        Path away = story.root.resolve("away");
        for (Path file : story.keyring("")) {
            boolean holdsNoFile = file.getFileName().toString().startsWith("epoch-") && Files.size(file) < 500;
            Files.move(file, away);
            if (!holdsNoFile) {
                assertRefused(SYNCING, () -> {
                    try (var open =
                            laptop.workspace.vaults().open(story.vault, Story.password(), story.team, Intent.READ)) {
                        Files.readString(open.fileSystem().getPath("/plan"));
                        laptop.openAsOwner(Intent.WRITE).close();
                    }
                });
            }
            Files.move(away, file);
            Disk.deleteTree(laptop.workspace.home());
        }
    }

    @Test
    void restoredKeyringCanBeReadAndNotWritten() throws IOException {
        Story.Step sync = story.withhold(storage.path(), () -> story.unshare("finance"));

        assertRefused(SYNCING, () -> story.ada.openAsOwner(Intent.WRITE)).contains("behind");
        try (var open = story.ada.openAsOwner(Intent.READ)) {
            assertThat(open.fileSystem().getPath("/plan")).hasContent("first");
        }
        sync.run();
        story.ada.openAsOwner(Intent.WRITE).close();
    }

    @Test
    void forkedListStopsEveryWriter() throws IOException {
        story.administer().createGroup("legal", addresses("ada"));
        Story.Person laptop = story.person("laptop", TestEngines.USUAL);
        Story.Step sync = story.withhold(
                storage.path(),
                () -> laptop.workspace.sharing().unshare(story.vault, Story.password(), null, "finance"));
        story.share("legal");
        sync.run();

        assertRefused(SYNCING, () -> story.ada.openAsOwner(Intent.WRITE)).contains("two places at once");
        assertRefused(SYNCING, () -> story.ben.write("/reply", "no"));
        assertThat(story.ada.read("/plan")).isEqualTo("first");
    }

    @Test
    void newerRecordStopsWritesOnlyIfTheOwnerSignedIt() throws IOException {
        byte[] bytes = list.record().bytes();
        Key stranger = engine.generate();
        storage.lists()
                .write(Forgeries.resigned(
                        new Draft(Kind.ACCESS_LIST)
                                .sign(list.vault().id(), engine, stranger)
                                .bytes(),
                        Forgeries.VERSION_AT,
                        2,
                        engine,
                        stranger));
        story.ben.write("/reply", "yes");

        try (SecretBytes owner = new Passwords(storage, list.vault())
                .open(engine, Workspaces.ONE_HASH, new SecretBytes("the vault's password".getBytes()))
                .orElseThrow()) {
            storage.lists()
                    .write(Forgeries.resigned(
                            bytes, Forgeries.VERSION_AT, 2, engine, engine.importKey(owner.expose())));
        }

        assertRefused(UNSUPPORTED, () -> story.ben.write("/reply", "no")).contains("format version 2");
        assertThat(story.ben.read("/reply")).isEqualTo("yes");
    }

    @Test
    void newerSuccessionStopsWritesOnlyIfTheOwnerSignedIt() throws IOException {
        storage.successions().write(newerSuccession(engine.generate()));
        story.ben.write("/reply", "yes");

        try (SecretBytes owner = new Passwords(storage, list.vault())
                .open(engine, Workspaces.ONE_HASH, new SecretBytes("the vault's password".getBytes(UTF_8)))
                .orElseThrow()) {
            storage.successions().write(newerSuccession(engine.importKey(owner.expose())));
        }

        assertRefused(UNSUPPORTED, () -> story.ben.write("/reply", "no")).contains("format version 2");
    }

    /** Storage puts its own vault in the place, with a grant for the real group under a team key of its own making. */
    @Test
    void grantThatVouchesForItselfIsNotBelieved() throws IOException {
        Grant real = list.grants().getFirst();
        OwnerHolder storagesOwner = new OwnerHolder(engine, SecretBytes.random(Key.BYTES));
        Key storagesKey = storagesOwner.key();
        byte[] delivery = new Draft(Kind.DELIVERY)
                .bytes(1, Identity.first(addresses("ada").getFirst()).bytes())
                .bytes(2, engine.publicKeys(storagesKey).bytes())
                .bytes(3, new byte[144])
                .sign(real.team().team(), engine, storagesKey)
                .bytes();
        VaultKey vault = VaultKey.first(engine.publicKeys(storagesKey));
        Grant grant = Grant.read(
                vault,
                new Draft(Kind.GRANT)
                        .time(1, Instant.now())
                        .id(2, real.team().team())
                        .bytes(3, vault.owner().signingKey())
                        .id(4, ((Grantee.Members) real.grantee()).group())
                        .text(5, "finance")
                        .bytes(6, delivery)
                        .sign(vault.id(), engine, storagesKey)
                        .bytes());
        storage.lists()
                .write(AccessList.sign(
                                vault,
                                List.of(),
                                Instant.now(),
                                list.settings(),
                                List.of(grant),
                                AccessList.Phase.OPEN,
                                storagesOwner)
                        .record()
                        .bytes());
        assertThat(story.ben.read("/plan")).as("beside the real list").isEqualTo("first");

        story.ben.workspace.vaults().forget(story.vault);
        for (Path file : story.keyring("list-")) {
            if (!AccessList.readAny(Files.readAllBytes(file))
                    .orElseThrow()
                    .vault()
                    .equals(vault)) {
                Files.delete(file);
            }
        }
        assertRefused(NO_ACCESS, () -> story.ben.open(Intent.READ));
    }

    @Test
    void passwordDoesNotVouchForAKeyThatMerelySignedACopyOfItsBox() throws IOException {
        Fields real = Envelope.parse(
                        Files.readAllBytes(story.keyring("password-").getFirst()))
                .orElseThrow()
                .vouchedFor()
                .fields(Kind.PASSWORD);
        real.bytes(1);
        Key rivalsKey = engine.generate();
        VaultKey rival = new VaultKey(list.vault().id(), engine.publicKeys(rivalsKey));
        storage.passwords()
                .write(new Draft(Kind.PASSWORD)
                        .bytes(1, rival.owner().bytes())
                        .bytes(2, real.bytes(2))
                        .sign(rival.id(), engine, rivalsKey)
                        .bytes());
        SecretBytes password = new SecretBytes("the vault's password".getBytes());

        assertThat(new Passwords(storage, list.vault()).open(engine, Workspaces.ONE_HASH, password))
                .isPresent();
        assertThat(new Passwords(storage, rival).open(engine, Workspaces.ONE_HASH, password))
                .isEmpty();
    }

    @Test
    void storedPasswordCostsAreBoundedBothWays() {
        for (int kibibytes : List.of(8, 19 * 1024 - 1, 512 * 1024 + 1, -1)) {
            byte[] box = ByteBuffer.allocate(PasswordBox.BYTES)
                    .putInt(kibibytes)
                    .putInt(3)
                    .put((byte) 4)
                    .array();
            assertRefused(
                    DAMAGED,
                    () -> PasswordBox.open(engine, Stretch.REAL, new SecretBytes(new byte[1]), new byte[0], box));
        }
    }

    private byte[] newerSuccession(Key signer) throws IOException {
        byte[] record = new Draft(Kind.SUCCESSION)
                .sign(list.vault().id(), engine, signer)
                .bytes();
        return Forgeries.resigned(record, Forgeries.VERSION_AT, 2, engine, signer);
    }

    private static void sweep(Path file, Story.Step use) throws IOException {
        byte[] good = Files.readAllBytes(file);
        for (int at = 0; at < good.length; at++) {
            Files.write(file, Forgeries.flipped(good, at));
            assertRefused(DAMAGED, use::run);
        }
        Files.write(file, good);
    }
}
