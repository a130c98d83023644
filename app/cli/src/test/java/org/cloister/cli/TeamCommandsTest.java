package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeamCommandsTest {
    @TempDir
    Path folder;

    private Shell admin;
    private Shell member;
    private String teamCode;

    @BeforeEach
    void createTeam() throws IOException {
        admin = Shell.person(folder, "admin");
        member = Shell.person(folder, "member");
        admin.write("old", "the first password");
        admin.write("new", "the second password");
        teamCode = admin.run("team init ~/team --name Acme --as admin@example.org --allow-unprotected --json")
                .exits(0)
                .says("unprotected")
                .field("code");
    }

    @Test
    void enrolmentGoesByTheLinesThatAreSuggested() {
        String join = "team join ~/team --as Member@Example.org --team-code " + teamCode;
        member.run(join).exits(7).says("--allow-unprotected");
        String approve = member.run(join + " --allow-unprotected")
                .exits(0)
                .out()
                .lines()
                .toList()
                .getLast();
        assertThat(member.run("team status").out()).contains(teamCode, "unprotected", "pending");
        assertThat(admin.run("team requests").out()).startsWith("member@example.org");
        member.run(approve.replace("cloister ", "")).exits(4).says("does not administer");
        admin.run(approve.replace("cloister ", "")).exits(0);
        assertThat(admin.run("team requests --json").out()).isEqualTo("[]\n");
        assertThat(member.run("team members").out())
                .isEqualTo("admin@example.org   1 device\nmember@example.org  1 device\n");
    }

    @Test
    void aListOfCodesIsApprovedWholeOrNotAtAll() throws IOException {
        String join = "team join ~/team --allow-unprotected --json --team-code " + teamCode + " --as ";
        String first = member.run(join + "a@example.org").field("code");
        String second =
                Shell.person(folder, "laptop").run(join + "a@example.org").field("code");
        String third = Shell.person(folder, "other").run(join + "b@example.org").field("code");
        String list = "\uFEFFEmail,Code\r\na@example.org," + first + "\r\n\r\n\"A@example.org\";\"" + second
                + "\"\r\nb@example.org\t";
        admin.piping(list).run("team approve --from -").exits(2).says("line 5");
        admin.piping(list + first).run("team approve --from -").exits(5).says("b@example.org");
        assertThat(admin.run("team requests").out()).hasLineCount(3);

        int entries = Integer.parseInt(admin.run("team status --json").field("entries"));
        admin.write("codes.csv", list + third.replace('-', ' '));
        assertThat(admin.run("team approve --from ~/codes.csv").exits(0).out()).startsWith("Enrolled 3 devices");
        assertThat(admin.run("team approve --from ~/codes.csv --json").out())
                .contains("\"alreadyEnrolled\":[\"a@example.org\",\"a@example.org\",\"b@example.org\"]");
        assertThat(admin.run("team status --json").field("entries")).isEqualTo(String.valueOf(entries + 1));
        assertThat(admin.run("team members").out()).contains("2 devices", "b@example.org");
        assertThat(admin.run("team requests").out()).isEmpty();
    }

    @Test
    void eachChangeToAGroupIsOneEntry() throws IOException {
        admin.write("staff.csv", "Name,Email\r\nC,c@example.org\r\nA,A@example.org\r\n");
        admin.run("group create staff b@example.org --from ~/staff.csv").exits(0);
        admin.piping("a@example.org\nd@example.org\n")
                .run("group add staff --from -")
                .exits(0)
                .says("Already in it: a@example.org");
        admin.run("group remove staff b@example.org c@example.org").exits(0).says("can still read");
        admin.run("group rotate staff").exits(0);
        assertThat(admin.run("team remove a@example.org --dry-run").exits(0).out())
                .contains("Would remove", "staff");
        assertThat(admin.run("group members staff").out()).isEqualTo("a@example.org\nd@example.org\n");
        admin.run("team remove a@example.org").exits(0);
        assertThat(admin.run("group list --json").out()).isEqualTo("[{\"name\":\"staff\",\"members\":1}]\n");
        assertThat(admin.run("team log --json")
                        .json()
                        .getAsJsonArray()
                        .asList()
                        .reversed()
                        .subList(0, 5)
                        .reversed())
                .extracting(event -> event.getAsJsonObject().get("action").getAsString())
                .containsExactly(
                        "create-group", "add-to-group", "remove-from-group", "rotate-group", "remove-from-team");
    }

    @Test
    void convertingNeedsConsentAndANewPassword() {
        admin.run("group create all admin@example.org").exits(0);
        admin.run("create ~/v --password-file ~/old").exits(0);
        String share = "share ~/v --group all --password-file ~/old";
        admin.run(share + " --new-password-file ~/new").exits(2).says("Cryptomator", "--yes");
        admin.run(share + " --yes").exits(2).says("--new-password-file");
        admin.typing("").run(share).exits(1).says("Nothing was changed");
        assertThat(admin.run("info ~/v --json").field("mode")).isEqualTo("v1");
        admin.typing("y", "the second password", "the second password", "n")
                .run(share)
                .exits(0);
        assertThat(admin.run("info ~/v").out()).contains("sgx", "all, by admin@example.org");
    }

    @Test
    void aTerminalAsksForWhicheverPasswordApplies() {
        admin.run("group create all admin@example.org").exits(0);
        admin.run("create ~/v --mode sgx --password-file ~/old").exits(0);
        admin.run("share ~/v --group all --password-file ~/old").exits(0);
        admin.environment.remove("CLOISTER_PROFILE_PASSWORD_FILE");
        admin.run("ls ~/v").exits(2).says("--profile-password-file");
        admin.typing("password of admin").run("ls ~/v").exits(0);
        assertThat(admin.prompts).containsExactly("Enter this profile's password: ");
        admin.typing("the first password").run("ls ~/v --owner").exits(0);
        member.typing("the first password").run("ls ~/v").exits(0);
        assertThat(member.prompts).containsExactly("Enter the vault's password: ");
        member.run("ls ~/v").exits(4);
        admin.run("unshare ~/v --group all --password-file ~/old").exits(0).says("can still read");
        admin.run("ls ~/v").exits(4);
    }
}
