package org.cloister.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Label;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;

/** Sharing a vault and taking that back, by two people who never leave the window. */
class StoryTest extends VaultWindowTest {
    private static final String MEMBER = "member";
    private static final String SHARED_PASSWORD = "gravel lantern walrus fjord";

    @Test
    void aMemberOpensASharedVaultUntilRemoved() throws Exception {
        Path sync = Files.createDirectories(scratch.resolve(OWNER).resolve("Dropbox"));
        Path vault = sync.resolve("Accounts");

        openWindow(OWNER);
        createVault(vault);
        String teamCode = createTeam();
        openWindow(MEMBER);
        String deviceCode = join(sync.resolve("Acme"), teamCode);
        openWindow(OWNER);
        approve(deviceCode, teamCode);
        createGroup();
        share();

        openWindow(MEMBER);
        click("Add");
        click("Open a vault");
        fill("The vault’s folder", vault.toString());
        click("Open");
        see("This vault is locked");
        unlockAsMember(vault);
        see("owner@example.org shared this vault with finance");
        click("Show files");
        see("budget.txt");

        openWindow(OWNER);
        removeMember();
        openWindow(MEMBER);
        click("Accounts");
        unlockAsMember(vault);
        see("You were removed from finance on ");
        shoot("story-refusal");
        click("Cancel");
        see("This vault is locked");
    }

    @Test
    void unsharingSaysWhatIsKeptAndARekeyEndsThat() throws Exception {
        String group = "経理部 Бухгалтерия и внутренний аудит, with the external auditors of every region";
        Address owner = Address.parse("александра.константинопольская.山田花子@очень-длинный-домен.example.org");
        Path vault = scratch.resolve("Квартальные отчёты 財務報告書 and a name that is too long for any title");
        try (Workspace workspace = workspaceOf(OWNER)) {
            TeamView team = workspace.teams().create(scratch.resolve("team"), "株式会社 Acme", owner, true);
            team.administer().createGroup(group, List.of(owner));
            workspace.vaults().create(vault, VaultMode.SGX, VaultCipher.SIV_GCM, () -> password(PASSWORD));
            workspace.vaultList().add(vault);
        }
        openWindow(OWNER);

        click(String.valueOf(vault.getFileName()));
        click("Sharing");
        click("Share with a group…");
        see("1 in all");
        shoot("share-pick-long");
        click("Continue");
        fill("Vault password", "not the password");
        click("Share");
        enterProfilePassword(OWNER);
        see("That does not unlock it");
        shoot("share-password-long");
        fill("Vault password", PASSWORD);
        click("Share");
        see("Shared by " + owner);
        shoot("sharing-long");

        click("Unshare " + group);
        fill("Vault password", PASSWORD);
        shoot("unshare-long");
        click("Stop sharing");
        see("No longer shared with: " + group);
        seeNo("Shared by");
        shoot("unshared-long");
        click("Replace keys…");
        fill("Present password", PASSWORD);
        choose("New password", SHARED_PASSWORD);
        click("Replace keys");
        click("Done");
        see("Who can read this vault");
        seeNo("No longer shared");
    }

    private void createVault(Path vault) throws IOException {
        click("Create a vault");
        see(vault.getParent().toString());
        fill("Name", "Accounts");
        choose("Password", PASSWORD);
        click("Create");
        click("Done");
        inside(vault, PASSWORD, root -> Files.writeString(root.resolve("budget.txt"), "figures"));
        keepInWindow(vault);
        unlock(PASSWORD);
        see("This vault is unlocked");
        seeNo("Teams");
        assertThat(profileOf(OWNER).resolve("key.rec")).as("a profile password").doesNotExist();
    }

    private String createTeam() throws IOException {
        click("Sharing");
        see("Whoever has its password");
        shoot("sharing-alone");
        click("Create a team…");
        see(scratch.resolve(OWNER).resolve("Dropbox").toString());
        fill("Team name", "Acme");
        fill("Your e-mail address", "owner@example.org");
        click("I understand and accept this");
        shoot("team-create");
        click("Create team");
        chooseProfilePassword(OWNER);
        see("Approved as owner@example.org");
        shoot("team-overview");
        return code("Team code");
    }

    private String join(Path folder, String teamCode) {
        click("Join a team");
        fill("Team folder", folder.toString());
        fill("Team code", teamCode);
        fill("Your e-mail address", "member@example.org");
        click("Continue");
        click("I understand and accept this");
        click("Ask to join");
        chooseProfilePassword(MEMBER);
        return code("Device code");
    }

    private void approve(String deviceCode, String wrongCode) throws IOException {
        click("Acme, 1 request waiting");
        click("Requests (1)");
        see("member@example.org");
        seeNo(deviceCode);
        shoot("requests");
        click("Approve…");
        fill("Device code", wrongCode);
        click("Approve");
        enterProfilePassword(OWNER);
        see("No request from member@example.org has that code");
        shoot("approve");
        fill("Device code", deviceCode);
        click("Approve");
        see("Nobody is waiting");
    }

    private void createGroup() throws IOException {
        click("Groups");
        click("New group…");
        fill("Group name", "finance");
        fill("E-mail addresses", "owner@example.org, A Member <Member@example.org>");
        shoot("group-new");
        click("Preview");
        see("2 people will be added");
        click("Create group");
        control("Group members");
        see("2 in all");
    }

    private void share() throws IOException {
        click("Accounts");
        click("Sharing");
        click("Share with a group…");
        see("member@example.org");
        click("Continue");
        fill("Vault password", PASSWORD);
        choose("New vault password", SHARED_PASSWORD);
        shoot("share-convert");
        click("Share");
        see("Save your recovery key");
        click("Done");
        see("Shared by owner@example.org");
        click("2 members");
        see("member@example.org");
        shoot("sharing-members");
        click("Done");
    }

    private void removeMember() throws IOException {
        click("Acme, Administrator");
        click("Groups");
        click("member@example.org");
        click("Remove from group…");
        see("will leave the group");
        shoot("remove-group");
        click("Remove");
        enterProfilePassword(OWNER);
        see("They could read this vault");
        shoot("removed");
        click("Replace keys…");
        see("Replace all keys");
        click("Cancel");
        click("Accounts");
        click("Sharing");
        see("Removed: member@example.org");
        shoot("sharing-removed");
    }

    private void unlockAsMember(Path vault) throws IOException {
        keepInWindow(vault);
        click("Unlock…");
        click("Unlock as a member");
        enterProfilePassword(MEMBER);
    }

    /** So that the story needs no FUSE. */
    private void keepInWindow(Path vault) throws IOException {
        shell().workspace().vaultList().change(vault, listed -> listed.withOutlet(ListedVault.Outlet.WINDOW));
    }

    private void chooseProfilePassword(String person) {
        choose("Profile password", profilePasswordOf(person));
        click("Continue");
    }

    private void enterProfilePassword(String person) throws IOException {
        fill("Profile password", profilePasswordOf(person));
        shoot("profile-enter");
        click("Continue");
    }

    private String code(String name) {
        return ((Label) control(name)).getText();
    }
}
