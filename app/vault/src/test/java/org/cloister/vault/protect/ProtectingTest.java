package org.cloister.vault.protect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatNoException;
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
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.tpm.SoftwareTpm;
import org.cloister.vault.internal.tpm.TpmTools;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.cloister.vault.protect.Machine.Use;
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
    void aMembersFirstWriteIsLagUntilTheirRootArrives() throws IOException {
        try (Story story = new Story(Files.createDirectory(folder.resolve("story")))) {
            story.ada.workspace.protecting().protect(story.vault, Story.password(), null, null);
            Path ledgers = story.vault.resolve("protection");
            Path early = mirror(ledgers, folder.resolve("early"));
            story.ben.write("/new", "ben's");
            Path late = mirror(ledgers, folder.resolve("late"));
            mirror(early, ledgers);
            assertRefused(Reason.SYNCING, "still syncing", () -> story.ada.read("/new"));
            mirror(late, ledgers);
            assertThat(story.ada.read("/new")).isEqualTo("ben's");
        }
    }

    @Test
    void aRootThatSyncHasTakenAwayIsLag() throws IOException {
        List<Path> adas = Disk.children(ledgerOf(ada.protect()));
        Machine ben = copyOf(ada);
        ben.write("/a", "ben's");
        mirror(ben.vault(), ada.vault());
        assertThat(ada.read("/a")).isEqualTo("ben's");
        for (Path file : Disk.children(ledgerOf(ada))) {
            if (!adas.contains(file)) {
                Files.delete(file);
            }
        }
        assertRefused(Reason.SYNCING, "has not arrived", () -> ada.read("/a"));

        ben.reset();
        mirror(ben.vault().resolve("protection"), ada.vault().resolve("protection"));
        assertRefused(Reason.SYNCING, "has not arrived", () -> ada.read("/a"));
        mirror(ben.vault(), ada.vault());
        assertThat(ada.read("/a")).isEqualTo("ben's");
    }

    @Test
    void whatStaysDifferentAfterSyncHasGoneQuietIsDamageAndCanBeReplaced() throws IOException {
        Machine ben = copyOf(ada.protect());
        Files.delete(ben.stored("/a"));
        try (Stream<Path> all = Files.walk(folder.resolve("ben"))) {
            for (Path each : all.toList()) {
                Files.setLastModifiedTime(each, FileTime.fromMillis(0));
            }
        }
        assertRefused(Reason.DAMAGED, "deleted it", () -> ben.read("/a"));

        Path source = Files.writeString(folder.resolve("a"), "put back");
        ben.open(files -> new VaultFiles(files).put(source, "/a", new CopyOptions(true, false), _ -> {}));
        assertThat(ben.read("/a")).isEqualTo("put back");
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
        Path ledger = ledgerOf(ada);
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
            ada.protect().protect(tpm.tcti());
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
            rekey(_ -> {});
            mirror(backup, folder.resolve("ada"));
            assertRefused(Reason.DAMAGED, "TPM", () -> ada.read("/a"));
        }
    }

    @Test
    void aNewProfileIsWarnedOfAStateFromBeforeTheTpm() throws IOException {
        try (SoftwareTpm tpm = SoftwareTpm.start(folder.resolve("tpm"))) {
            Machine unprotected = copyOf(ada, "unprotected");
            Machine uncounted = copyOf(ada.protect(), "uncounted");
            assertThat(ada.protect(tpm.tcti())).isEmpty();
            assertThat(copyOf(ada).protect(tpm.tcti())).isEmpty();
            for (Machine old : List.of(unprotected, uncounted)) {
                assertThat(old.protect(tpm.tcti())).singleElement().asString().contains("rolled back");
            }
        }
    }

    @Test
    void anOrdinaryIndexCannotPoseAsTheCounter() throws IOException {
        try (SoftwareTpm tpm = SoftwareTpm.start(folder.resolve("tpm"))) {
            ada.protect(tpm.tcti());
            TpmTools tools = tpm.tools();
            String index = new String(tools.run("getcap", "handles-nv-index"), UTF_8)
                    .replace("-", "")
                    .strip();
            assertThat(Integer.decode(index)).as("the owner's range").isBetween(0x0180_0000, 0x01BF_FFFF);
            byte[] value = tools.run("nvread", index, "-s8");
            tools.run("nvundefine", index);
            tools.run("nvdefine", index, "-Co", "-s8", "-aauthread|authwrite");
            tools.run(value, "nvwrite", index, "-i-");
            assertRefused(Reason.DAMAGED, "does not have this vault's counter", () -> ada.read("/a"));
        }
    }

    @Test
    void aTpmRefusesTheHalfBuiltTreeOfARekey() throws IOException {
        try (SoftwareTpm tpm = SoftwareTpm.start(folder.resolve("tpm"))) {
            ada.protect(tpm.tcti());
            Path half = folder.resolve("half");
            rekey(_ -> {
                if (!Files.exists(half)) {
                    mirror(ada.vault().resolve("protection"), half);
                }
            });
            Machine ben = copyOf(ada);
            mirror(half, ben.vault().resolve("protection"));
            assertRefused(
                    Reason.DAMAGED,
                    "TPM",
                    () -> ben.act(
                            workspace -> workspace.protecting().protect(ben.vault(), another(), null, tpm.tcti())));
        }
    }

    @Test
    void aRekeyTakesOverNoOldVersionFromOneThatFailed() throws IOException {
        ada.protect().write("/b", "b");
        FileTime time = Files.getLastModifiedTime(ada.stored("/a"));
        Path b = ada.stored("/b");
        Path half = folder.resolve("half");
        Use<Progress> fail = progress -> {
            if (progress.files() == 1 && Files.exists(b)) {
                mirror(ada.vault(), half);
                Files.delete(b);
            }
        };
        assertThatIOException().isThrownBy(() -> rekey(fail));

        overlay(half.resolve("d"), ada.vault().resolve("d"));
        for (Path copy : Story.filesIn(ada.vault().resolve("d"))) {
            Files.setLastModifiedTime(copy, time);
        }
        ada.write("/a", "again");
        Files.setLastModifiedTime(ada.stored("/a"), time);
        overlay(half.resolve("next-keys"), ada.vault().resolve("next-keys"));
        rekey(_ -> {});
        ada.act(workspace -> {
            try (OpenVault open = workspace.vaults().open(ada.vault(), another(), null, Intent.READ)) {
                assertThat(open.fileSystem().getPath("/a")).hasContent("again");
            }
        });
    }

    @Test
    void protectionOutlastsARekeyAndEndsWithAConversion() throws IOException {
        ada.protect()
                .open(files -> Files.writeString(
                        Files.createDirectory(files.getPath("/d")).resolve("b"), "b"));
        rekey(_ -> {});
        ada.act(workspace -> workspace.rekeying().rekey(ada.vault(), another(), null, Machine::password, _ -> {}));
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
                .convert(ada.vault(), password(), null, VaultMode.SGX, ProtectingTest::another, _ -> {}));
        ada.act(workspace ->
                assertThat(workspace.vaults().info(ada.vault()).isProtected()).isFalse());
    }

    private Machine copyOf(Machine machine) throws IOException {
        return copyOf(machine, "ben");
    }

    private Machine copyOf(Machine machine, String name) throws IOException {
        Machine other = Machine.in(folder.resolve(name));
        mirror(machine.vault(), other.vault());
        return other;
    }

    /** To {@link #another} password, with something that storage does at each step. */
    private void rekey(Use<Progress> meanwhile) throws IOException {
        Consumer<Progress> listener = progress -> assertThatNoException().isThrownBy(() -> meanwhile.of(progress));
        ada.act(workspace ->
                workspace.rekeying().rekey(ada.vault(), password(), null, ProtectingTest::another, listener));
    }

    private static Path ledgerOf(Machine machine) throws IOException {
        return Disk.children(machine.vault().resolve("protection")).getFirst();
    }

    private static Password another() {
        return new Password("another password".toCharArray());
    }
}
