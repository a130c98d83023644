package org.cloister.vault.internal.keyring;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Trees;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** R12, judged by what keys open and not by what the product refuses. All that Ben must not read says SECRET. */
class RemovedMemberTest {
    private static final List<String> FILES = List.of("/overwritten", "/patched", "/appended", "/held");

    @AutoClose
    private Story story;

    @AutoClose
    private Hoarder ben;

    private enum Removal {
        FROM_GROUP,
        FROM_TEAM,
        UNSHARE
    }

    @BeforeEach
    void letBenReadEverything(@TempDir Path root) throws IOException {
        story = new Story(root);
        ben = new Hoarder(story, story.ben);
        for (String file : FILES) {
            Files.writeString(ben.fileSystem.getPath(file), "known " + file + " ".repeat(70_000));
        }
    }

    @ParameterizedTest
    @EnumSource
    void nothingWrittenAfterwardsOpensWithAnyKeyThatTheyEverHad(Removal removal) throws IOException {
        try (Hoarder ada = new Hoarder(story, story.ada);
                OpenVault open = removal == Removal.UNSHARE
                        ? story.ada.openAsOwner(Intent.WRITE)
                        : story.ada.open(Intent.WRITE)) {
            FileSystem files = open.fileSystem();
            try (FileChannel held = FileChannel.open(files.getPath("/held"), WRITE);
                    FileChannel begun = FileChannel.open(files.getPath("/begun"), CREATE, WRITE)) {
                held.write(bytes("still known"), 40_000);
                begun.write(bytes("known too"));
                held.force(true);
                begun.force(true);
                assertThat(ben.decryptAll()).anyMatch(chunk -> chunk.contains("still known"));

                remove(removal);

                held.write(bytes("SECRET held"), 40_100);
                begun.write(bytes("SECRET begun"));
            }
            Files.writeString(files.getPath("/new"), "SECRET new");
            Files.writeString(files.getPath("/overwritten"), "SECRET overwritten");
            Files.writeString(files.getPath("/appended"), "SECRET appended", APPEND);
            Files.createSymbolicLink(files.getPath("/link"), files.getPath("SECRET link"));
            try (FileChannel patched = FileChannel.open(files.getPath("/patched"), WRITE)) {
                patched.write(bytes("SECRET patched"), 33_000);
            }

            assertThat(secretsOf(ben)).isEmpty();
            if (removal != Removal.UNSHARE) {
                assertThat(secretsOf(ada))
                        .as("the same search, from keys that are as old but a member's")
                        .hasSize(7);
            }
            assertThat(Files.readString(files.getPath("/begun"))).isEqualTo("known tooSECRET begun");
        }
        assertRefused(NO_ACCESS, () -> Files.writeString(ben.fileSystem.getPath("/late"), "refused"));
    }

    @Test
    void epochsThatTheyForgeAreNotWrittenUnder() throws IOException {
        Seat.OfGroup old = seat();
        remove(Removal.FROM_GROUP);
        Key oldGroupKey = ben.keyOf(old.groupEpoch());
        Seat stale = new Seat.OfGroup(old.grant(), old.groupEpoch(), seat().logEntry());
        List<SignedRecord> forged = List.of(
                forge(oldGroupKey, List.of(stale), List.of()),
                forge(oldGroupKey, List.of(seat()), List.of()),
                forge(ben.engine.generate(), List.of(seat()), List.of()),
                forge(oldGroupKey, List.of(), List.of()));

        story.ada.write("/new", "SECRET by a member");
        try (OpenVault open = story.ada.openAsOwner(Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/overwritten"), "SECRET by the owner");
        }

        for (Path file : Story.filesIn(story.vault.resolve("d"))) {
            byte[] bytes = Files.readAllBytes(file);
            assertThat(forged)
                    .noneMatch(epoch ->
                            Epoch.hintOf(epoch.id()) == ByteBuffer.wrap(bytes).getInt(12));
        }
        for (SignedRecord invalid : forged.subList(1, forged.size())) {
            Files.delete(story.vault.resolve("keyring/epoch-" + invalid.id() + ".rec"));
        }
        assertThat(secretsOf(ben)).isEmpty();
        assertThat(story.keyring("epoch-"))
                .as("the first, the shared, the forged, and one new")
                .hasSize(4);
    }

    @Test
    void falseClaimToAParentDoesNotKeepItFromANewGroup() throws IOException {
        Seat.OfGroup old = seat();
        Epoch claimed = new Epoch(ben.keyring.forWriting().id(), ben.engine.generate());
        remove(Removal.FROM_GROUP);
        forge(ben.keyOf(old.groupEpoch()), List.of(old), List.of(claimed));
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().createGroup("legal", addresses("cy"));

        story.share("legal");

        assertThat(cy.read("/held")).startsWith("known /held");
    }

    /** Ada has not heard of the removal, so Ben's epoch has the newest group key that she knows. */
    @Test
    void epochThatNamesNoRealLogEntryDoesNotKeepAWriteFromANewGroup() throws IOException {
        Seat.OfGroup old = seat();
        for (Path epoch : story.keyring("epoch-")) {
            Files.delete(epoch);
        }
        Seat unreal = new Seat.OfGroup(old.grant(), old.groupEpoch(), Id.hash(new byte[0]));
        forge(ben.keyOf(old.groupEpoch()), List.of(unreal), List.of());
        story.ada.write("/new", "for every reader");
        remove(Removal.FROM_GROUP);
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().createGroup("legal", addresses("cy"));

        story.share("legal");

        assertThat(cy.read("/new")).isEqualTo("for every reader");
    }

    /** No reader can check what is sealed to another. */
    @Test
    void epochWithAFalseSealToTheOwnerIsPassedOnByThoseWhoCanOpenIt() throws IOException {
        Seat.OfGroup old = seat();
        AccessList list = ben.keyring.list();
        VaultKey other = new VaultKey(list.vault().id(), ben.engine.publicKeys(ben.engine.generate()));
        AccessList bent =
                new AccessList(list.record(), list.time(), other, list.settings(), list.grants(), list.phase());
        Path late = Files.createDirectory(story.root.resolve("late"));
        for (Path epoch : story.keyring("epoch-")) {
            Files.move(epoch, late.resolve(epoch.getFileName()));
        }
        SignedRecord forged = EpochRecord.make(
                ben.engine, ben.keyOf(old.groupEpoch()), ben.keyring.nameKey(), bent, List.of(old), List.of());
        KeyringFolder.ofVault(story.vault).epochs().write(forged.bytes());
        story.ada.write("/new", "for the owner too");
        Trees.copyMissing(late, story.vault.resolve("keyring"));
        remove(Removal.FROM_GROUP);
        story.ada.openAsOwner(Intent.WRITE).close();

        story.ada.open(Intent.WRITE).close();

        try (OpenVault open = story.ada.openAsOwner(Intent.READ)) {
            assertThat(open.fileSystem().getPath("/new")).hasContent("for the owner too");
        }
    }

    @Test
    void forgedEpochDoesNotMakeLagLookLikeDamage() throws IOException {
        for (Path epoch : story.keyring("epoch-")) {
            Files.delete(epoch);
        }
        forge(ben.engine.generate(), List.of(seat()), List.of());

        assertRefused(SYNCING, () -> story.ada.open(Intent.READ));
        assertRefused(SYNCING, () -> story.ada.openAsOwner(Intent.READ));
    }

    @Test
    void writerWhoseTeamFolderIsBehindTheVaultWaits() throws IOException {
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().addToGroup("finance", addresses("cy"));
        cy.read("/held");
        Story.Step sync = story.withhold(story.team, () -> {
            remove(Removal.FROM_GROUP);
            story.ada.write("/new", "SECRET new");
        });
        Story.Person owner = story.person("laptop", TestEngines.USUAL);

        assertRefused(SYNCING, () -> cy.write("/late", "SECRET late")).contains("behind this vault");
        assertRefused(SYNCING, () -> cy.read("/new"));
        assertRefused(
                SYNCING, () -> owner.workspace.vaults().open(story.vault, Story.password(), story.team, Intent.WRITE));

        sync.run();
        cy.write("/late", "SECRET late");
        assertThat(cy.read("/new")).isEqualTo("SECRET new");
        assertThat(secretsOf(ben)).isEmpty();
    }

    /** Ben leaves finance and then legal. Ada writes after both; the owner, who has seen only one, shares with legal. */
    @Test
    void epochFromAfterAnUnseenRemovalIsNotPassedOn() throws IOException {
        story.administer().createGroup("legal", addresses("ben"));
        remove(Removal.FROM_GROUP);
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        Story.Step sync = story.withhold(story.team, () -> {
            story.administer().removeFromGroup("legal", addresses("ben"));
            story.ada.write("/new", "SECRET new");
        });

        cy.workspace.sharing().share(story.vault, Story.password(), null, "legal", Story::password, _ -> {});

        assertThat(secretsOf(ben)).isEmpty();
        sync.run();
        story.administer().addToGroup("legal", addresses("cy"));
        cy.openAsOwner(Intent.WRITE).close();
        assertThat(cy.read("/new")).isEqualTo("SECRET new");
        assertThat(secretsOf(ben)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aListThatStartsProtectionMakesNoOldKeyFresh(Removal removal) throws IOException {
        ben.fileSystem.close();
        remove(removal);
        story.ada.workspace.protecting().protect(story.vault, Story.password(), null, null);
        try (OpenVault open = story.ada.openAsOwner(Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/appended"), "SECRET appended", APPEND);
        }
        assertThat(secretsOf(ben)).isEmpty();
    }

    private void remove(Removal removal) throws IOException {
        switch (removal) {
            case FROM_GROUP -> story.administer().removeFromGroup("finance", addresses("ben"));
            case FROM_TEAM -> story.administer().remove(addresses("ben"));
            case UNSHARE -> story.unshare("finance");
        }
    }

    private Seat.OfGroup seat() throws IOException {
        KnownTeams teams = new KnownTeams(new Profile(story.ben.workspace.home()), null);
        return (Seat.OfGroup)
                new GrantedTeams(teams).currentSeat(ben.keyring.list().grants().getFirst());
    }

    private SignedRecord forge(Key signer, List<Seat> seats, List<Epoch> parents) throws IOException {
        SignedRecord forged =
                EpochRecord.make(ben.engine, signer, ben.keyring.nameKey(), ben.keyring.list(), seats, parents);
        KeyringFolder.ofVault(story.vault).epochs().write(forged.bytes());
        return forged;
    }

    private static List<String> secretsOf(Hoarder hoarder) throws IOException {
        return hoarder.decryptAll().stream()
                .filter(chunk -> chunk.contains("SECRET"))
                .map(String::strip)
                .toList();
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }
}
