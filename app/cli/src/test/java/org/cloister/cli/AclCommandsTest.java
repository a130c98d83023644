package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AclCommandsTest {
    @Test
    void rightsAreGivenShownAndTakenAway(@TempDir Path folder) throws IOException {
        Shell admin = new Shell(folder, "admin");
        String password = admin.write("password", "the password").toString();
        admin.environment.put("CLOISTER_PROFILE_PASSWORD_FILE", password);
        admin.environment.put("CLOISTER_PASSWORD_FILE", password);
        admin.run("team init ~/team --name Acme --allow-unprotected").exits(0);
        admin.run("group create staff kim@example.org").exits(0);
        admin.run("create ~/v --mode v1").exits(0);
        admin.run("mkdir ~/v /plans").exits(0);

        admin.run("acl grant ~/v / --group staff write").exits(0);
        assertThat(admin.run("acl grant ~/v plans own --user Lu@example.org")
                        .exits(0)
                        .out())
                .isEqualTo("""
                        /plans
                          own    person lu@example.org
                          write  group staff            from /
                        """);
        admin.run("acl revoke ~/v /plans --group Staff").exits(0).says("staff still inherits a right from /");
        assertThat(admin.run("acl inherit ~/v /plans off --json").exits(0).out())
                .isEqualTo("""
                        {"path":"/plans","creator":null,"inherits":false,"grants":\
                        [{"kind":"person","name":"lu@example.org","right":"own","from":"/plans"}]}
                        """);
        admin.run("mv ~/v /plans /moved").exits(0);
        assertThat(admin.run("acl show ~/v /moved --user kim@example.org").out())
                .isEqualTo("none\n");
        assertThat(admin.run("acl reset ~/v /moved").out()).isEqualTo("/moved (does not inherit)\n  nobody\n");
        assertThat(admin.run("acl tidy ~/v --json").field("records")).isEqualTo("0");
        assertThat(admin.run("ls ~/v -R").out()).doesNotContain("reserved");
    }

    @Test
    void badUsageIsRefusedBeforeAnythingIsOpened(@TempDir Path folder) {
        Shell shell = new Shell(folder, "user");

        shell.run("acl grant ~/v / all --group staff").exits(2).says("Choose from read, write, own");
        shell.run("acl grant ~/v / read").exits(2).says("--group NAME or --user EMAIL");
        shell.run("acl revoke ~/v / --user kim").exits(2).says("is not an e-mail address");
        shell.run("acl inherit ~/v /a no").exits(2).says("Choose from on, off");
        shell.run("acl show ~/v /").exits(2).says("is in no team");
    }
}
