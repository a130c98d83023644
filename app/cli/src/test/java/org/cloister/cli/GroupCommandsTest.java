package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupCommandsTest {
    @TempDir
    Path folder;

    private Shell admin;

    @BeforeEach
    void createGroup() throws IOException {
        admin = new Shell(folder, "admin");
        admin.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                admin.write("password", "the password").toString());
        admin.run("team init ~/team --name Acme --as a@example.org --allow-unprotected")
                .exits(0);
        admin.run("group create staff a@example.org b@example.org").exits(0);
    }

    @Test
    void argumentsInTheWrongPlaceAreExplained() {
        admin.run("group add c@example.org staff").exits(2).says("name comes first");
        admin.run("group add staff export.csv").exits(2).says("--from");
        admin.run("group add staff c@example.org,d@example.org").exits(2).says("with spaces");
        admin.run("group repartition staff --size 1,000").exits(2).says("like 1000");
        admin.run("group create c@example.org d@example.org").exits(0).says("cloister group delete c@example.org");
    }

    @Test
    void whatCannotBeUndoneIsShownOrAskedFirst() throws IOException {
        admin.write("export.csv", "Name;E-Mail\r\nA;A@example.org\r\nC;c@example.org\r\n");
        String sync = "group sync staff --from ~/export.csv";
        assertThat(admin.run(sync + " --dry-run").exits(0).says("a fifth").out())
                .isEqualTo("+ c@example.org\n- b@example.org\n");
        admin.run(sync).exits(2).says("1 of the 2 in staff", "--yes");
        admin.piping("").run("group sync staff --from - --yes").exits(2).says("names nobody");
        admin.run("group delete staff").exits(2).says("--yes");
        assertThat(admin.run("group members staff").out()).isEqualTo("a@example.org\nb@example.org\n");

        assertThat(admin.typing("y").run(sync).exits(0).out())
                .isEqualTo("Added c@example.org and removed b@example.org. staff has 2 members.\n");
        assertThat(admin.run("group repartition staff --size 8 --json").field("partitions"))
                .isEqualTo("1");
        assertThat(admin.run("team reset-member a@example.org").exits(0).out())
                .isEqualTo("Voided 1 device of a@example.org, who stays in staff.\n");
        assertThat(admin.run("group delete staff --yes --json").field("formerMembers"))
                .isEqualTo("2");
        assertThat(admin.run("group list").out()).isEmpty();
    }
}
