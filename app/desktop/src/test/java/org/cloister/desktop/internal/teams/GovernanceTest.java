package org.cloister.desktop.internal.teams;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.input.KeyCode;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;

/** Auditors, second administrators, backups and forks, by people who never leave the window. */
class GovernanceTest extends TeamWindowTest {
    private static final String ACCEPT_UNPROTECTED = "Accept evidence without SGX protection";

    @Test
    void aTwoPersonTeamIsCertifiedAndLetsPeopleInByApprovals() throws Exception {
        Path folder = scratch.resolve(LONG_TEAM);
        openWindow("auditor");
        click("Other ways to start");
        click("Audit a team");
        shoot("audit");
        click("Show my auditor key");
        chooseProfilePassword("auditor");
        String key = shown("Auditor key");
        shoot("auditor-key");
        String teamCode = createTwoPersonTeam(key);
        certify(folder, teamCode);
        String deviceCode = joinByCertificate(folder, teamCode);

        openWindow("auditor");
        approve(folder, teamCode, deviceCode);
        click("Groups");
        click("New group…");
        fill("Group name", LONG_GROUP);
        fill("E-mail addresses", LONG_ADDRESS + ", kim@example.org");
        click("Preview");
        click("Create group");
        see("Approved for ");
        see("Create the first one");
        try (Workspace admin = workspaceOf("admin")) {
            assertThat(admin.teams().select(folder).administer().issue().good()).hasSize(3);
        }
        see("2 in all");
        syncWith(LONG_ADDRESS + ", lu@example.org");
        see("1 to add and 1 to remove");
        shoot("sync-preview");
        push(KeyCode.ENTER); // In the search field.
        click("Sync");
        see("more than a fifth");
        shoot("confirm");
        click("Yes, go on");
        click("Requests");
        see("2 approvals wait");

        openWindow("admin");
        click("Requests (2)");
        seeNo("Approve…");
        shoot("approvals-waiting");
        click("Issue…");
        see("Remove from ");
        shoot("issue");
        click("Issue");
        enterProfilePassword("admin");
        see("Issued 2 approvals");
        click("Done");
        click("Groups");
        see("lu@example.org");
        seeNo("kim@example.org");
        seeNo("Add people");
        shoot("groups-two-person");
        click("People");
        click(LONG_ADDRESS);
        click("Void their computers…");
        shoot("reset");
        click("Void computers");
        see("1 in all");
        TeamView team = shell().workspace().teams().select(folder);
        assertThat(team.membersOf(LONG_GROUP)).contains(Address.parse(LONG_ADDRESS));
        keepUpGroup(team);
    }

    @Test
    void aTeamSurvivesByBackupAndBySecondAdministratorAndAForkIsMerged() throws Exception {
        Path folder = scratch.resolve("team");
        try (Workspace admin = workspaceOf("admin");
                Workspace second = workspaceOf("second")) {
            TeamView team = admin.teams().create(folder, LONG_TEAM, Address.parse("ada@example.org"), true);
            team.administer().createGroup("finance", List.of(Address.parse("mal@example.org")));
            second.teams().join(folder, Address.parse(LONG_ADDRESS), team.code(), true);
        }
        backUpAndRestore(folder);

        openWindow("second");
        click("Settings");
        click("Ask to administer…");
        shoot("replicate-request");
        click("Ask");
        enterProfilePassword("second");
        String code = shown("Request code");
        shoot("replicate-code");

        openWindow("heir");
        click("Settings");
        see("asks to administer");
        seeNo(code);
        shoot("team-settings");
        click("Approve…");
        fill("Request code", code);
        click(ACCEPT_UNPROTECTED);
        shoot("replicate-approve");
        click("Approve and send");
        enterProfilePassword("heir");
        see("Sent the authority to ");
        shoot("replicate-approved");
        click("Done");
        click("Upgrade…");
        click("Upgrade");
        see("nothing to upgrade");
        shoot("upgrade-team");

        openWindow("second");
        click("Settings");
        see("waits to be accepted");
        shoot("replicate-accept");
        click("Accept");
        enterProfilePassword("second");
        see("now holds the team’s authority");
        mergeFork(folder);
    }

    @Test
    void aVaultTellsWhoCouldReadItAtADate() throws Exception {
        Path vault = scratch.resolve("財務報告書");
        try (Workspace admin = workspaceOf("admin")) {
            Address owner = Address.parse(LONG_ADDRESS);
            Address left = Address.parse("left@example.org");
            TeamView team = admin.teams().create(scratch.resolve("team"), LONG_TEAM, owner, true);
            team.administer().createGroup(LONG_GROUP, List.of(owner, left));
            admin.vaults().create(vault, VaultMode.SGX, VaultCipher.SIV_GCM, () -> password("marble tundra oyster"));
            admin.vaultList().add(vault);
            admin.sharing()
                    .share(vault, password("marble tundra oyster"), null, LONG_GROUP, () -> password(""), _ -> {});
            team.administer().removeFromGroup(LONG_GROUP, List.of(left));
        }
        openWindow("admin");
        see("Administrator");
        click("Sharing"); // The window opens on a vault, and not on a team.
        see("Shared by");
        shoot("sharing-past");
        click("Who could read it…");
        fill("Date", "03/04/2020");
        click("Show");
        see("can be read in only one way");
        shoot("access-date");
        fill("Date", "March 2020");
        click("Show");
        see("only those with its password");
        click("Another date");
        fill("Date", Year.now(ZoneId.systemDefault()).toString());
        click("Show");
        see("left@example.org");
        see("no key: no approved computer");
        see("keeps what they could read");
        shoot("access");
        click("Another date");
        fill("Date", "");
        click("Show");
        see("1 in all");
        seeNo("left@example.org");
    }

    private String createTwoPersonTeam(String auditorKey) throws Exception {
        openWindow("admin");
        click("Other ways to start");
        click("Create a team");
        fill("Team name", LONG_TEAM);
        click("Name an auditor…");
        fill("Auditor key", auditorKey.substring(1));
        click("Continue");
        see("from “Show my auditor key”");
        fill("Auditor key", auditorKey);
        click("Two-person team");
        shoot("oversight");
        click("Continue");
        see("Create a two-person team");
        fill("Make its folder in (a place that everyone can sync)", scratch.toString());
        click("I understand and accept this");
        shoot("create-two-person");
        click("Create team");
        chooseProfilePassword("admin");
        String code = shown("Team code");
        click("Settings");
        click("Attest…");
        click("Leave evidence");
        see("The evidence is in the team’s folder");
        return code;
    }

    private void certify(Path folder, String teamCode) throws Exception {
        openWindow("auditor");
        click("Other ways to start");
        click("Audit a team");
        fill("Team folder", folder.toString());
        fill("Team code", teamCode);
        click("Start auditing");
        see("It audits the team");
        click("Settings");
        click("Attest…");
        click("Certify");
        enterProfilePassword("auditor");
        see("tick “" + ACCEPT_UNPROTECTED);
        click(ACCEPT_UNPROTECTED);
        CheckBox details = await(
                "the details",
                () -> usable().filter(node ->
                                node instanceof CheckBox box && box.getText().startsWith("Choose what"))
                        .map(CheckBox.class::cast)
                        .findAny());
        interact(() -> details.setSelected(true)); // They start out so on an engine that has a measurement.
        fill("Measurements", "beef");
        click("Certify");
        see("is not a measurement");
        shoot("certify");
        fill("Measurements", "");
        click("Certify");
        see("The enclave is certified");
        shoot("certified");
    }

    private String joinByCertificate(Path folder, String teamCode) throws Exception {
        openWindow("member");
        click("Join a team");
        fill("Team folder", folder.toString());
        fill("Team code", teamCode);
        fill("Your e-mail address", LONG_ADDRESS);
        click("Continue");
        see("Certified by the auditor on");
        shoot("join-certificate");
        click("I understand and accept this");
        click("Ask to join");
        chooseProfilePassword("member");
        see("Tell the auditor this device code");
        see("Certified by the auditor on");
        shoot("overview-certificate");
        return shown("Device code");
    }

    private void approve(Path folder, String teamCode, String deviceCode) throws IOException {
        click("Requests (1)");
        click("Approve…");
        fill("Device code", deviceCode);
        click("Approve");
        enterProfilePassword("auditor");
        see("It takes effect when an administrator issues it");
        Path codes = scratch.resolve("codes.csv");
        try (Workspace kim = workspaceOf("kim")) {
            TeamView team = kim.teams().join(folder, Address.parse("kim@example.org"), Code.parse(teamCode), true);
            Files.writeString(
                    codes,
                    "Email,Code\nkim@example.org,"
                            + requireNonNull(team.status().device()).code());
        }
        see("kim@example.org");
        shoot("requests-auditor");
        click("Approve from a file…");
        fill("List of codes", codes.toString());
        shoot("approve-many");
        click("Approve all");
        see("2 approvals wait");
    }

    private void syncWith(String list) throws IOException {
        click("More");
        click("Sync with a list…");
        fill("E-mail addresses", list);
        shoot("sync");
        click("Preview");
    }

    private void keepUpGroup(TeamView team) throws IOException {
        click("Groups");
        click("More");
        click("Renew keys…");
        click("Renew keys");
        click("More");
        click("Repartition…");
        fill("Members in a partition (empty for automatic)", "many");
        click("Repartition");
        see("Type a whole number");
        shoot("repartition");
        fill("Members in a partition (empty for automatic)", "8");
        click("Repartition");
        click("More");
        click("Delete group…");
        click("Yes, go on");
        see("This team has no groups yet");
        shoot("group-deleted");
        assertThat(team.log())
                .extracting(TeamEvent::action)
                .containsSubsequence(
                        TeamEvent.Action.RESET_MEMBER, TeamEvent.Action.ROTATE_GROUP, TeamEvent.Action.DELETE_GROUP);
    }

    private void backUpAndRestore(Path folder) throws Exception {
        String file = scratch.resolve("acme.backup").toString();
        openWindow("admin");
        see("This team depends on this computer");
        shoot("overview-risk");
        click("Add another…");
        see("give the same address, ada@example.org");
        shoot("another-computer");
        click("Done");
        click("Back up…");
        fill("Backup file", file);
        fill("Backup password", "gravel lantern walrus");
        fill("Once more", "gravel lantern walrus");
        shoot("backup");
        click("Back up");
        enterProfilePassword("admin");
        see("Backed up the team’s authority and the auditor’s key");
        seeNo("This team depends on this computer");

        openWindow("heir");
        click("Other ways to start");
        click("Restore a team’s backup");
        fill("Backup file", file);
        fill("Team folder", folder.toString());
        fill("Backup password", "another");
        click("Restore");
        assertThat(see("not the backup's password")).doesNotContain("cloister");
        shoot("restore");
        fill("Backup password", "gravel lantern walrus");
        click("Restore");
        chooseProfilePassword("heir");
        see("It administers the team");
    }

    /** The first administrator removes someone in a copy of the folder, while the window adds someone else. */
    private void mergeFork(Path folder) throws IOException {
        Path offline = scratch.resolve("offline");
        sync(folder, offline);
        try (Workspace heir = workspaceOf("heir")) {
            heir.teams()
                    .select(offline)
                    .administer()
                    .removeFromGroup("finance", List.of(Address.parse("mal@example.org")));
        }
        click("Groups");
        click("Add people…");
        fill("E-mail addresses", "dee@example.org");
        click("Preview");
        click("Add 1 person");
        see("2 in all");
        sync(offline, folder);
        see("its log has forked");
        shoot("fork");
        click("Log");
        see("on one branch of a fork");
        shoot("log-fork");
        click("Overview");
        click("Check and merge…");
        see("Every removal stands");
        shoot("fork-check");
        click("Merge");
        see("Added to finance again: dee@example.org");
        shoot("fork-merged");
        click("Done");
        click("Groups");
        see("1 in all");
        see("dee@example.org");
    }
}
