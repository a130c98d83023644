package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.TestEngines;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Someone who can write to storage puts a genuine team or vault, which the profile would accept, in another's place. */
class ImpostorTest {
    @AutoClose
    private Story story;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        story = new Story(root);
    }

    @Test
    void aTeamThatIsCopiedIntoAnothersFolderIsNeverTakenForIt() throws IOException {
        Path other = secondTeamOfAdas();
        Teams teams = story.ada.workspace.teams();
        Path link = Files.createSymbolicLink(story.root.resolve("link"), other);

        Disk.deleteTree(story.team);
        Trees.copyMissing(other, story.team);

        assertThat(teams.select(story.team).name()).isEqualTo("Acme");
        assertRefused(SYNCING, () -> teams.select(story.team).groups());
        assertThat(teams.select(other).name()).isEqualTo("Other");
        assertThat(teams.select(link).name()).isEqualTo("Other");
    }

    @Test
    void aTeamsFolderThatIsSwappedForALinkLeadsToNoOtherTeamUnderAnySpelling() throws IOException {
        Path other = secondTeamOfAdas();
        Teams teams = story.ada.workspace.teams();
        Path alias = Files.createSymbolicLink(story.root.resolve("alias"), story.root);

        Disk.deleteTree(story.team);
        Files.createSymbolicLink(story.team, other);

        assertThat(teams.select(story.team).name()).isEqualTo("Acme");
        assertRefused(DAMAGED, () -> teams.select(alias.resolve("team"))).contains("Acme", "Other", "link");
        assertThat(teams.list()).extracting(TeamView::folder).containsExactly(story.team, other);
    }

    @Test
    void aFolderAboveAVaultThatIsSwappedForALinkLeadsToNoOtherVaultUnderAnySpelling() throws IOException {
        Vaults adas = story.ada.workspace.vaults();
        Path alias = Files.createSymbolicLink(story.root.resolve("alias"), story.root);
        Path above = Files.createDirectory(story.root.resolve("private"));
        Path shortcut = Files.createSymbolicLink(story.root.resolve("shortcut"), Path.of("alias/private"));
        adas.create(alias.resolve("private/vault"), VaultMode.SGX, VaultCipher.SIV_GCM, Story::password);

        Disk.deleteTree(above);
        Files.createSymbolicLink(above, story.root);

        for (Path parent : new Path[] {above, alias.resolve("private"), shortcut}) {
            Path place = parent.resolve("vault");
            assertRefused(DAMAGED, () -> adas.open(place, null, null, Intent.WRITE))
                    .contains("not the one");
        }
        adas.open(alias.resolve("vault"), null, null, Intent.WRITE).close();

        adas.forget(above.resolve("vault"));
        assertThat(story.ada.workspace.profile().places().vaultAt(story.vault)).isPresent();
    }

    @Test
    void namingOneTeamsFolderDoesNotMoveAnotherTeamToACopyInIt() throws IOException {
        Path other = secondTeamOfAdas();
        story.ada.write("/plan", "first");
        Trees.copyMissing(story.team, other);

        story.ada.workspace.vaults().open(story.vault, null, other, Intent.READ).close();

        assertThat(story.ada.workspace.teams().list())
                .extracting(TeamView::folder)
                .containsExactly(story.team, other);
    }

    @Test
    void aNewFolderThatTwoOfTheProfilesTeamsClaimIsTakenForNeither() throws IOException {
        Path other = secondTeamOfAdas();
        Path moved = Files.move(story.team, story.root.resolve("moved"));
        Trees.copyMissing(other, moved);

        assertRefused(DAMAGED, () -> story.ada.workspace.teams().select(moved)).contains("Acme", "Other");

        assertThat(story.ada.workspace.teams().list())
                .extracting(TeamView::folder)
                .containsExactly(story.team, other);
    }

    @Test
    void aSharedVaultInThePlaceOfOnesOwnV1VaultOpensOnlyOnConfirmation() throws IOException {
        Path created = story.root.resolve("created");
        Path opened = story.root.resolve("opened");
        Vaults bens = story.ben.workspace.vaults();
        bens.create(created, VaultMode.V1, VaultCipher.SIV_GCM, Story::password);
        Trees.copyMissing(created, opened);
        bens.open(opened, Story.password(), null, Intent.READ).close();

        for (Path place : new Path[] {created, opened}) {
            Disk.deleteTree(place);
            Trees.copyMissing(story.vault, place);

            story.ben.agrees = false;
            assertRefused(INVALID_INPUT, () -> bens.open(place, null, null, Intent.WRITE));
            assertThat(story.ben.told.getLast()).contains("ada@example.org shared", "another vault");
            story.ben.agrees = true;
            bens.open(place, null, null, Intent.WRITE).close();
        }
    }

    private Path secondTeamOfAdas() throws IOException {
        Path folder = story.root.resolve("other");
        TeamView other =
                story.person("mal", TestEngines.USUAL).workspace.teams().create(folder, "Other", null, true);
        story.ada.workspace.teams().join(folder, addresses("ada").getFirst(), other.code(), true);
        return folder;
    }
}
