package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mistakes of a first day, each of which must be answered with the way out. */
class SlipsTest {
    @TempDir
    static Path folder;

    private static Shell ada;
    private static String code;

    @BeforeAll
    static void createVaultAndTeam() throws IOException {
        ada = Shell.person(folder, "ada");
        ada.run("create ~/Sync/vault --password-file ~/ada.password").exits(0);
        code = ada.run("team init ~/Sync/team --name Acme --as ada@example.org --allow-unprotected --json")
                .exits(0)
                .field("code");
    }

    @Test
    void theWrongFolderLeadsToTheRightOne() {
        Path vault = folder.resolve("Sync/vault");
        ada.run("ls ~/Sync/vault/Documents/2026").exits(1).says("inside the vault in " + vault + ". Name that");
        ada.run("ls ~/Sync").exits(2).says("such as " + vault + ".");
        ada.run("ls ~/Sync/team").exits(2).says("a team's folder");
        ada.run("ls ~/Sync/valut").exits(1).says("Check the path");
        ada.run("team join ~/Sync/vault --as ada@example.org --team-code", code)
                .exits(2)
                .says("is a vault");
    }

    @Test
    void nothingIsCreatedInsideAVault() {
        ada.run("create ~/Sync/vault/new --password-file ~/ada.password")
                .exits(2)
                .says("beside");
        ada.run("team init ~/Sync/vault/new/team --name Other --allow-unprotected")
                .exits(2)
                .says("beside");
        assertThat(folder.resolve("Sync/vault/new")).doesNotExist();
    }

    @Test
    void aCheckNamesFilesThatWereDroppedIntoTheVaultsFolder() throws IOException {
        String check = "check ~/Sync/vault --password-file ~/ada.password";
        for (String name : List.of(".DS_Store", "IMPORTANT.rtf", "masterkey.cryptomator.1A2B3C4D.bkup")) {
            ada.write("Sync/vault/" + name, "");
        }
        assertThat(ada.run(check).exits(0).err()).doesNotContain("Not encrypted");
        ada.write("Sync/vault/plan.txt", "Ship in May.");
        ada.write("Sync/vault/docs/offer.txt", "");
        ada.run(check).exits(0).says("Not encrypted", ": docs, plan.txt. ");
    }

    @Test
    void noPasswordIsTypedInVain() {
        ada.typing().run("put ~/Sync/vault ~/absent /").exits(1).says("no such file or folder");
        assertThat(ada.prompts).isEmpty();
        ada.typing().run("share ~/Sync/vault --group absent").exits(2).says("no group named");
        assertThat(ada.prompts).isEmpty();
    }

    @Test
    void anAdditionNamesThoseWhoGetNoKeyYet() {
        ada.run("group create staff ada@example.org ben@example.org")
                .exits(0)
                .says("No device is enrolled for ben@example.org.");
        assertThat(ada.run("group create finance").exits(0).err()).doesNotContain("No device");
        ada.run("group add finance ada@exmaple.org").exits(0).says("No device is enrolled for ada@exmaple.org.");
        assertThat(ada.run("group add finance ada@example.org").exits(0).err()).doesNotContain("No device");
    }

    @Test
    void aMountInASyncedFolderDrawsAWarning() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("shortcut"), folder.resolve("Sync"));
        assertThat(Mounts.warningFor(folder.resolve("Sync/open"), folder).orElseThrow())
                .contains("unencrypted");
        assertThat(Mounts.warningFor(link.resolve("open"), folder)).isPresent();
        assertThat(Mounts.warningFor(folder.resolve("Vault"), folder)).isEmpty();
    }
}
