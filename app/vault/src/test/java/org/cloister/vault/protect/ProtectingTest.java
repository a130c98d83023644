package org.cloister.vault.protect;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.protect.Machine.assertRefused;
import static org.cloister.vault.protect.Machine.mirror;
import static org.cloister.vault.protect.Machine.overlay;
import static org.cloister.vault.protect.Machine.password;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Finding;
import org.cloister.vault.Password;
import org.cloister.vault.VaultMode;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.tpm.SoftwareTpm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole vault: backups, anchors, sync, and new keys. */
class ProtectingTest {
    @TempDir
    Path folder;

    private Machine ada;

    @BeforeEach
    void create() throws IOException {
        ada = Machine.in(folder.resolve("ada")).create();
        ada.write("/a", "first");
    }

    @Test
    void aRestoredBackupIsRefusedUntilItsOwnerAcceptsIt() throws IOException {
        ada.protect();
        Path backup = mirror(ada.vault(), folder.resolve("backup"));
        ada.write("/a", "second");
        Path newer = mirror(ada.vault(), folder.resolve("newer"));
        mirror(backup, ada.vault());

        assertRefused(Reason.DAMAGED, "rolled back", () -> ada.read("/a"));
        assertRefused(Reason.DAMAGED, "rolled back", ada::protect);
        assertThat(ada.check()).extracting(Finding::kind).containsExactly(Finding.Kind.DAMAGED);
        ada.reset();
        assertThat(ada.read("/a")).isEqualTo("first");
        assertThat(ada.check()).isEmpty();

        mirror(newer, ada.vault());
        assertRefused(Reason.DAMAGED, "rolled back", () -> ada.read("/a"));
    }

    @Test
    void storageCannotStripProtection() throws IOException {
        Path backup = mirror(ada.vault(), folder.resolve("backup"));
        Machine ben = copyOf(ada.protect());
        Disk.deleteTree(ben.vault().resolve("protection"));
        assertRefused(Reason.SYNCING, "has not arrived", () -> ben.read("/a"));

        mirror(backup, ada.vault());
        assertRefused(Reason.DAMAGED, "rolled back", () -> ada.read("/a"));
        ada.reset();
        ada.write("/b", "goes on");
        assertThat(ada.check()).isEmpty();
    }

    @Test
    void aVaultThatWasUnlockedBeforeIsNotWrittenAroundTheLedger() throws IOException {
        Machine ben = copyOf(ada);
        ben.open(files -> {
            overlay(ada.protect().vault(), ben.vault());
            assertRefused(Reason.NO_ACCESS, "Unlock it again", () -> Files.writeString(files.getPath("/b"), "b"));
        });
    }

    @Test
    void aReaderTakesEitherOrderOfArrivalForLagAndNeverGoesBack() throws IOException {
        Path before = mirror(ada.protect().vault(), folder.resolve("before"));
        ada.write("/a", "again");
        ada.write("/b", "new");
        for (String first : List.of("d", "protection")) {
            Machine ben = Machine.in(folder.resolve("gets " + first));
            mirror(before, ben.vault());
            ben.open(files -> {
                overlay(ada.vault().resolve(first), ben.vault().resolve(first));
                assertRefused(Reason.SYNCING, "still syncing", () -> Files.readString(files.getPath("/a")));
                assertRefused(Reason.SYNCING, "still syncing", () -> Files.readString(files.getPath("/b")));
                overlay(ada.vault(), ben.vault());
                assertThat(files.getPath("/a")).hasContent("again");
            });
            mirror(before, ben.vault());
            assertRefused(Reason.DAMAGED, "rolled back", () -> ben.read("/a"));
        }
    }

    @Test
    void whatStaysDifferentAfterSyncHasGoneQuietIsDamage() throws IOException {
        Machine ben = copyOf(ada.protect());
        Files.delete(ben.stored("/a"));
        try (Stream<Path> all = Files.walk(folder.resolve("ben"))) {
            for (Path each : all.toList()) {
                Files.setLastModifiedTime(each, FileTime.fromMillis(0));
            }
        }
        assertRefused(Reason.DAMAGED, "deleted it", () -> ben.read("/a"));
    }

    @Test
    void aFileFromBeforeProtectionIsChangedInPlaceWithoutACopy() throws IOException {
        ada.write("/large", "x".repeat(100_000));
        byte[] before = Files.readAllBytes(ada.stored("/large"));
        ada.protect().reset();
        ada.open(files -> Files.writeString(files.getPath("/large"), "y", WRITE));
        assertThat(Files.readAllBytes(ada.stored("/large")))
                .isNotEqualTo(before)
                .endsWith(Arrays.copyOfRange(before, 40_000, before.length));
    }

    @Test
    void writersCanTakeTurns() throws IOException {
        Machine ben = copyOf(ada.protect());
        ben.write("/a", "ben's");
        mirror(ben.vault(), ada.vault());
        ada.write("/b", ada.read("/a"));
        mirror(ada.vault(), ben.vault());
        assertThat(ben.read("/b")).isEqualTo("ben's");
        assertThat(ben.check()).isEmpty();
    }

    @Test
    void twoWritersAtOnceAreReportedAndLoseNothing() throws IOException {
        ada.write("/gone", "soon");
        Machine ben = copyOf(ada.protect());
        Path gone = ada.vault().relativize(ada.stored("/gone"));
        ada.write("/a", "ada's");
        ada.write("/ada", "hers");
        ben.write("/a", "ben's");
        ben.open(files -> {
            Files.delete(files.getPath("/gone"));
            for (int i = 0; i < 70; i++) {
                Files.createDirectory(files.getPath("/ben " + i));
            }
        });
        Path a = ada.stored("/a");
        Files.move(a, a.resolveSibling(Disk.nameOf(a).replace(".c9r", " (1).c9r")));
        Files.delete(ada.vault().resolve(gone));
        Path ledger = Disk.children(ada.vault().resolve("protection")).getFirst();
        Path root = Disk.children(ledger).getLast();
        byte[] adas = Files.readAllBytes(root);
        Disk.deleteTree(ledger.resolve("nodes"));
        overlay(ben.vault(), ada.vault());
        Files.write(root, adas);

        assertRefused(Reason.SYNCING, "two places at once", () -> ada.write("/more", ""));
        assertThat(ada.read("/ada")).isEqualTo("hers");
        assertThat(ada.check())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.FORK, Finding.Kind.CONFLICT_COPY);
        ada.repair();
        mirror(ada.vault(), ben.vault());
        List<Finding> left = ben.check();
        assertThat(left).extracting(Finding::kind).containsExactly(Finding.Kind.CONFLICT_COPY);
        assertThat(ben.read("/a")).isEqualTo("ben's");
        ben.open(files -> Files.move(files.getPath(left.getFirst().path()), files.getPath("/a"), REPLACE_EXISTING));
        assertThat(ben.read("/a")).isEqualTo("ada's");
        assertThat(ben.check()).isEmpty();
    }

    @Test
    void aTpmCatchesARollbackOfTheProfileToo() throws IOException {
        try (SoftwareTpm tpm = SoftwareTpm.start(folder.resolve("tpm"))) {
            ada.protect().act(workspace -> workspace.protecting().protect(ada.vault(), password(), null, tpm.tcti()));
            Path backup = mirror(folder.resolve("ada"), folder.resolve("backup"));
            ada.write("/a", "second");
            tpm.reboot();
            assertThat(ada.read("/a")).isEqualTo("second");

            mirror(backup, folder.resolve("ada"));
            assertRefused(Reason.DAMAGED, "TPM", () -> ada.read("/a"));
            ada.reset();
            assertThat(ada.read("/a")).isEqualTo("first");
            mirror(backup, folder.resolve("ada"));
            assertRefused(Reason.DAMAGED, "TPM", () -> ada.read("/a"));

            ada.reset();
            mirror(folder.resolve("ada"), backup);
            ada.act(workspace -> workspace
                    .rekeying()
                    .rekey(
                            ada.vault(),
                            password(),
                            null,
                            () -> new Password("another password".toCharArray()),
                            _ -> {}));
            mirror(backup, folder.resolve("ada"));
            assertRefused(Reason.DAMAGED, "TPM", () -> ada.read("/a"));
        }
    }

    @Test
    void protectionOutlastsARekeyAndEndsWithAConversion() throws IOException {
        ada.protect()
                .open(files -> Files.writeString(
                        Files.createDirectory(files.getPath("/d")).resolve("b"), "b"));
        Password other = new Password("another password".toCharArray());
        ada.act(workspace -> workspace
                .rekeying()
                .rekey(ada.vault(), password(), null, () -> new Password("another password".toCharArray()), _ -> {}));
        ada.act(workspace -> workspace.rekeying().rekey(ada.vault(), other, null, Machine::password, _ -> {}));
        assertThat(ada.check()).isEmpty();
        assertThat(Disk.children(ada.vault().resolve("protection"))).hasSize(1);
        Files.delete(ada.stored("/a"));
        assertRefused(Reason.DAMAGED, "deleted it", () -> ada.read("/a"));

        ada.write("/a", "replaced");
        ada.act(workspace ->
                workspace.rekeying().convert(ada.vault(), password(), null, VaultMode.V1, Machine::password, _ -> {}));
        assertThat(ada.read("/d/b")).isEqualTo("b");
        assertThat(ada.vault().resolve("protection")).doesNotExist();
        assertRefused(Reason.INVALID_INPUT, "convert", ada::protect);

        ada.act(workspace -> workspace
                .rekeying()
                .convert(
                        ada.vault(),
                        password(),
                        null,
                        VaultMode.SGX,
                        () -> new Password("another password".toCharArray()),
                        _ -> {}));
        ada.act(workspace ->
                assertThat(workspace.vaults().info(ada.vault()).isProtected()).isFalse());
    }

    private Machine copyOf(Machine machine) throws IOException {
        Machine ben = Machine.in(folder.resolve("ben"));
        mirror(machine.vault(), ben.vault());
        return ben;
    }
}
