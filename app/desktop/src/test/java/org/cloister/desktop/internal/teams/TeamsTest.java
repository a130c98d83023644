package org.cloister.desktop.internal.teams;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;

class TeamsTest extends TeamWindowTest {
    @Test
    void aTeamThatIsStillSyncingSaysSoAndCarriesOnByItself() throws Exception {
        Path origin = scratch.resolve("origin");
        Path folder = Files.createDirectory(scratch.resolve("team"));
        try (Workspace admin = workspaceOf("admin")) {
            TeamView team = admin.teams().create(origin, LONG_TEAM, null, true);
            Administration administration = team.administer();
            administration.createGroup(LONG_GROUP, List.of(Address.parse(LONG_ADDRESS)));

            openWindow("member");
            click("Join a team");
            fill("Team folder", folder.toString());
            fill("Team code", team.code().toString().toLowerCase(Locale.ROOT).replace('-', ' '));
            fill("Your e-mail address", LONG_ADDRESS);
            click("Continue");
            see("No team has arrived");
            shoot("join-syncing");

            sync(origin, folder);
            click("Continue");
            click("Ask to join");
            see("To go on, tick");
            shoot("join-consent-long");
            click("I understand and accept this");
            click("Ask to join");
            fill("Profile password", profilePasswordOf("member"));
            fill("Once more", profilePasswordOf("member"));
            click("Continue");
            see("Tell the administrator this device code");
            click("Spell out");
            assertThat(see(" · ").lines()).hasSize(5);
            shoot("pending-long");
            click("Copy: Device code");
            Code told = Code.parse(onUi(() -> Clipboard.getSystemClipboard().getString()));
            click("Groups");
            see("1 in all");

            sync(folder, origin);
            administration.approve(List.of(new Applicant(Address.parse(LONG_ADDRESS), told)));
            administration.addToGroup(LONG_GROUP, List.of(Address.parse("new@example.org")));
            sync(origin.resolve("log"), folder.resolve("log"));
            see("carries on by itself");
            seeNo("1 in all");
            shoot("syncing-long");
            sync(origin, folder);
            see("new@example.org");
            see("Member");
            seeNo("Add people");
            shoot("groups-member-long");
            click("Log");
            see("Approved ");
            shoot("log-long");

            Path moved = Files.move(folder, scratch.resolve("moved"));
            click("Overview");
            see("is not in " + folder);
            click("Locate…");
            fill("Team folder", moved.toString());
            shoot("locate-long");
            click("Use this folder");
            see("Approved as");

            administration.remove(List.of(Address.parse(LONG_ADDRESS)));
            sync(origin, moved);
            see("You were removed from this team");
            shoot("voided-long");
            click("Ask to join…");
            click("Continue");
            click("I understand and accept this");
            click("Ask to join");
            see("Tell the administrator this device code");
        }
    }

    @Test
    void aGroupOf100000IsPastedScrolledAndSearchedWithAScreenfulOfNodes() throws Exception {
        try (Workspace admin = workspaceOf("admin")) {
            admin.teams().create(scratch.resolve("team"), "Acme", null, true);
        }
        openWindow("admin");
        click("Groups");
        see("Create the first one");
        shoot("groups-none");
        click("New group…");
        fill("Group name", "everyone");
        String staff = IntStream.range(0, 100_000)
                .mapToObj("p%05d@example.org"::formatted)
                .collect(joining("\n"));
        TextArea input = (TextArea) control("E-mail addresses");
        interact(() -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, staff));
            input.paste();
        });
        see("A long pasted list");
        assertThat(input.getText()).isEmpty();
        click("Preview");
        see("100,000 people will be added");
        shoot("preview-many");
        click("Create group");
        fill("Profile password", profilePasswordOf("admin"));
        click("Continue");

        ListView<?> list = (ListView<?>) control("Group members");
        see("100,000 in all");
        click("p00000@example.org");
        push(KeyCode.END);
        see("p99999@example.org");
        assertThat(onUi(() -> list.lookupAll(".list-cell"))).hasSizeBetween(5, 40);
        shoot("groups-many");
        interact(list.getSelectionModel()::selectAll);
        click("Remove from group…");
        see("Remove 100,000 people");
        click("Cancel");

        TextField search = (TextField) control("Search: Group members");
        int atOnce = onUi(() -> {
            search.setText("P4242");
            return list.getItems().size();
        });
        assertThat(atOnce).as("the UI thread did not search").isEqualTo(100_000);
        see("10 of 100,000");
        click("p42421@example.org");
        push(KeyCode.DELETE);
        see("p42421@example.org will leave the group");
        click("Remove");
        click("Done");
        see("9 of 99,999");

        click("Log");
        fill("Search: Log entries", "p77777");
        see("1 of 3");
        see("and 99,997 more");
    }

    @Test
    void anImportIsPreviewedAndOneBadLineRefusesIt() throws Exception {
        try (Workspace admin = workspaceOf("admin")) {
            TeamView created =
                    admin.teams().create(scratch.resolve("team"), LONG_TEAM, Address.parse(LONG_ADDRESS), true);
            created.administer().createGroup(LONG_GROUP, List.of(Address.parse(LONG_ADDRESS)));
        }
        openWindow("admin");
        see("Approved as");
        TeamView team = shell().workspace().teams().select(null);
        Path file = Files.writeString(scratch.resolve("staff.txt"), "a@example.org\nb.example.org\n");
        interact(() -> {
            PeopleInput input = new PeopleInput(shell());
            input.attach(file); // The system's file chooser cannot be driven.
            new AddPeople(shell(), team, LONG_GROUP, input, _ -> {}).ask();
        });
        click("Preview");
        assertThat(see("b.example.org")).contains("2");
        shoot("import-refused-long");

        Files.writeString(file, "Name,Email\nA,a@example.org\nE," + LONG_ADDRESS + "\n");
        click("Preview");
        see("Already in the group: " + LONG_ADDRESS);
        shoot("preview-long");
        push(KeyCode.ENTER); // In the search field.
        seeNo("Profile password");
        assertThat(team.membersOf(LONG_GROUP)).hasSize(1);
        click("Add 1 person");
        fill("Profile password", profilePasswordOf("admin"));
        click("Continue");
        click("Groups");
        see("2 in all");

        click("People");
        click(LONG_ADDRESS);
        shoot("people-long");
        click("Remove from team…");
        see("They leave these groups, which get new keys: " + LONG_GROUP);
        shoot("remove-team-long");
        push(KeyCode.ENTER);
        see("1 in all");
        assertThat(team.members()).as("Enter cancels a removal").hasSize(1);
        click("Remove from team…");
        click("Remove");
        click("Done");
        see("Nobody has been approved yet");
    }
}
