package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Forgeries.KIND_AT;
import static org.cloister.crypto.Forgeries.VERSION_AT;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.Story.password;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.model.Applicant;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a newer release has written is refused by name. It is not called damaged, and nothing replaces or moves it. */
class NewerFormatsTest {
    private static final String NAMED = "format version 2";

    @AutoClose
    private Story story;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        story = new Story(root);
    }

    @Test
    void aPack() throws IOException {
        byte[] cover = newer(Kind.PACK_COVER);
        Path pack = Files.write(story.team.resolve("log/0000000009-" + Id.hash(cover) + ".pack"), cover);

        assertRefused(UNSUPPORTED, () -> story.ada.write("/f", "no"))
                .contains(NAMED, pack.getFileName().toString());
        assertRefused(UNSUPPORTED, () -> story.admin.workspace.checking().repairTeam(null));
        assertThat(pack).exists();
    }

    @Test
    void aChangeOnItsWayFromTheProfile() throws IOException {
        Path outbox = Files.write(story.view().known().home().resolve("outbox.pack"), newer(Kind.PACK_COVER));

        assertRefused(UNSUPPORTED, () -> story.administer().rotateGroup("finance"))
                .contains(NAMED);
        assertThat(outbox).hasBinaryContent(newer(Kind.PACK_COVER));
    }

    @Test
    void aRequestToEnrol() throws IOException {
        Applicant cy = story.join(story.person("cy", EngineKind.JVM), "cy");
        Disk.deleteTree(story.team.resolve("requests"));
        auditorSigns("requests", Kind.REQUEST, VERSION_AT, 2);

        assertRefused(UNSUPPORTED, () -> story.admit().approve(List.of(cy))).contains(NAMED);
    }

    @Test
    void anApproval() throws IOException {
        Path approval = auditorSigns("approvals", Kind.APPROVAL, VERSION_AT, 2);

        assertThat(story.administer().issue().unread()).singleElement().satisfies(file -> {
            assertThat(file.reason()).isEqualTo(UNSUPPORTED);
            assertThat(file.message()).contains(NAMED);
        });
        assertThat(approval).exists();
    }

    @Test
    void aPermit() throws IOException {
        story.ada.workspace.teams().select(null).replicating().request(null);
        auditorSigns("trust", Kind.PERMIT, VERSION_AT, 2);

        assertRefused(
                        UNSUPPORTED,
                        () -> story.ada
                                .workspace
                                .teams()
                                .select(null)
                                .replicating()
                                .accept())
                .contains(NAMED);
        assertThat(story.ada.workspace.checking().checkTeam(null).findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("newer Cloister"));
    }

    @Test
    void anUnknownKindAmongTheCertificatesMayBeARevocation() throws IOException {
        auditorSigns("tls", Kind.TLS_REVOCATION, KIND_AT, 127);

        assertRefused(UNSUPPORTED, () -> story.view().certificates().doorkeeper())
                .contains("kind 127");
    }

    @Test
    void aPasswordRecord() throws IOException {
        try (RecoveryKey key = story.ada.workspace.recovery().keyOf(story.vault, password())) {
            ownerSignsAnew(key, "password-", "password-");
            Map<String, String> before = snapshot(story.vault);

            assertRefused(UNSUPPORTED, () -> story.ada.openAsOwner(Intent.READ)).contains(NAMED);
            assertRefused(UNSUPPORTED, () -> story.ada.workspace.recovery().recover(story.vault, key, Story::password));
            assertThat(snapshot(story.vault)).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"list-", "owner-"})
    void aListOrASuccessionStopsAllThatGoesByTheOldOne(String prefix) throws IOException {
        Workspace ada = story.ada.workspace;
        try (RecoveryKey key = ada.recovery().keyOf(story.vault, password())) {
            ownerSignsAnew(key, "list-", prefix);
            Map<String, String> before = snapshot(story.vault);

            assertRefused(UNSUPPORTED, () -> story.unshare("finance")).contains(NAMED);
            assertRefused(UNSUPPORTED, () -> ada.vaults().info(story.vault)).contains(NAMED);
            assertRefused(UNSUPPORTED, () -> ada.vaults().changePassword(story.vault, password(), Story::password));
            assertRefused(UNSUPPORTED, () -> ada.recovery().keyOf(story.vault, password()));
            assertRefused(UNSUPPORTED, () -> ada.recovery().recover(story.vault, key, Story::password));
            assertThat(snapshot(story.vault)).isEqualTo(before);
        }
    }

    @Test
    void aRetiredKeyKeepsTheMasterKeyFromBecomingTheNameKey() throws IOException {
        Workspace ada = story.ada.workspace;
        Path vault = story.root.resolve("converted");
        ada.vaults().create(vault, VaultMode.V1, VaultCipher.SIV_GCM, Story::password);
        // Several, so that one is read before the genuine record that the conversion adds.
        for (int version = 2; version < 50; version++) {
            byte[] record = newer(Kind.RETIRED_KEY);
            record[VERSION_AT] = (byte) version;
            new RecordFolder(vault.resolve("retired-keys"), "").write(record);
        }
        List<Path> underOldKey = Story.filesIn(vault.resolve("d"));

        ada.sharing()
                .share(vault, password(), null, "finance", () -> new Password("another one".toCharArray()), _ -> {});

        assertThat(underOldKey).isNotEmpty().doesNotContainAnyElementsOf(Story.filesIn(vault.resolve("d")));
    }

    @Test
    void contentsAndPermissionsThatAreNamedInANewWayAreNotCollected() throws IOException {
        try (OpenVault open = story.ada.open(Intent.WRITE)) {
            VaultFileSystem whole = ((VaultFileSystem) open.fileSystem()).whole();
            Path contents = Files.createDirectories(whole.getPath("/.cloister-reserved/contents"));
            Path permissions = Files.createDirectories(contents.resolveSibling("permissions"));
            Path unused = Files.writeString(contents.resolve(Id.random() + "-0000000000000003"), "old");
            Path shared = Files.writeString(contents.resolve("2-" + Id.random()), "new");
            Path record = Files.write(permissions.resolve(Id.random().toString()), newer(Kind.PERMISSIONS));

            open.accessControl(story.ada.workspace.teams().select(null)).tidy();

            assertThat(List.of(unused, shared, record))
                    .filteredOn(Files::exists)
                    .containsExactly(shared, record);
        }
    }

    @Test
    void aLedgerWhichComesWithAnAccessList() throws IOException {
        story.ada.workspace.protecting().protect(story.vault, password(), null, null);
        try (RecoveryKey key = story.ada.workspace.recovery().keyOf(story.vault, password())) {
            ownerSignsAnew(key, "list-", "list-");
        }
        for (Path file : Story.filesIn(story.vault.resolve("protection"))) {
            Files.write(file, new byte[] {2});
        }

        assertRefused(UNSUPPORTED, () -> story.ada.read("/f")).contains(NAMED);
        assertRefused(UNSUPPORTED, () -> story.ada.workspace.protecting().reset(story.vault, password(), null, null));
    }

    @Test
    void anEntrysPermissions() throws IOException {
        try (OpenVault open = story.ada.open(Intent.WRITE)) {
            AccessControl acl = open.accessControl(story.ada.workspace.teams().select(null));
            acl.reset("/");
            VaultFileSystem whole = ((VaultFileSystem) open.fileSystem()).whole();
            Path record = whole.list(whole.getPath("/.cloister-reserved/permissions"))
                    .getFirst()
                    .path();
            Files.write(record, newer(Kind.PERMISSIONS));

            assertRefused(UNSUPPORTED, () -> acl.as(addresses("kim").getFirst()).list("/"))
                    .contains(NAMED);
            assertRefused(UNSUPPORTED, () -> acl.reset("/"));
            acl.tidy();
            assertThat(Files.readAllBytes(record)).isEqualTo(newer(Kind.PERMISSIONS));
        }
    }

    @Test
    void aVaultInTheWindowsList() throws IOException {
        VaultList list = story.ada.workspace.vaultList();
        list.add(story.vault);
        Path entry = Story.filesIn(story.ada.workspace.home().resolve("list")).getFirst();
        Files.write(entry, newer(Kind.LISTED_VAULT));

        assertThat(list.all()).isEmpty();
        assertThat(story.ada.told.getLast()).contains(NAMED);
        assertRefused(UNSUPPORTED, () -> list.add(story.vault));
        assertThat(entry).hasBinaryContent(newer(Kind.LISTED_VAULT));
    }

    private static byte[] newer(Kind unsigned) {
        byte[] record = new Draft(unsigned).unsigned();
        record[VERSION_AT] = 2;
        return record;
    }

    private Path auditorSigns(String folder, Kind kind, int at, int value) throws IOException {
        Engine engine = story.admin.workspace.engine();
        try (Key key = story.admin.workspace.keys().auditorKey(engine)) {
            byte[] empty =
                    new Draft(kind).sign(story.view().known().id(), engine, key).bytes();
            byte[] record = Forgeries.resigned(empty, at, value, engine, key);
            new RecordFolder(story.team.resolve(folder), "").write(record);
            return story.team.resolve(folder).resolve(Id.hash(record) + ".rec");
        }
    }

    /** Only the envelope of the record that it copies matters. */
    private void ownerSignsAnew(RecoveryKey owner, String copied, String prefix) throws IOException {
        Engine engine = story.ada.workspace.engine();
        try (Key key = engine.importKey(owner.secret().expose())) {
            byte[] record = Files.readAllBytes(story.keyring(copied).getFirst());
            if (prefix.equals("password-")) {
                Files.delete(story.keyring(prefix).getFirst());
            }
            new RecordFolder(story.vault.resolve("keyring"), prefix)
                    .write(Forgeries.resigned(record, VERSION_AT, 2, engine, key));
        }
    }
}
