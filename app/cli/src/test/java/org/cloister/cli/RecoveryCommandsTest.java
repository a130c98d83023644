package org.cloister.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryCommandsTest {
    private static final String RECOVER = "recover ~/v --new-password-file ~/new --recovery-key-file";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() throws IOException {
        shell = new Shell(folder, "user");
        shell.write("old", "the old password");
        shell.write("new", "the new password");
    }

    @Test
    void aScriptGetsTheKeyAloneAndRecoversWithIt() throws IOException {
        assertThat(shell.run("create ~/v --password-file ~/old --yes")
                        .exits(0)
                        .says("cloister recovery-key")
                        .toString())
                .doesNotContain("CRK1");
        String key =
                shell.run("recovery-key ~/v --password-file ~/old").exits(0).out();
        assertThat(key).matches("CRK1(-\\w{4})+\n");

        Files.writeString(folder.resolve("key"), "\ufeff" + key.replace("-", "\u2013\r\n"), UTF_16LE);
        new Shell(folder, "fresh").run(RECOVER + " ~/key").exits(0);
        shell.run("ls ~/v --password-file ~/new").exits(0);
        shell.piping(key).run(RECOVER + " -").exits(0);
        shell.typing(key, "typed at last", "typed at last").run("recover ~/v").exits(0);
        shell.typing("typed at last").run("ls ~/v").exits(0);
    }

    @Test
    void noRefusalRepeatsTheKey() throws IOException {
        shell.run("create ~/v --password-file ~/old").exits(0);
        shell.run("create ~/other --password-file ~/old").exits(0);
        String key =
                shell.run("recovery-key ~/other --password-file ~/old --json").field("recoveryKey");
        String part = key.substring(5, 14);

        assertThat(shell.piping(key)
                        .run(RECOVER + " - --json")
                        .exits(3)
                        .says("another vault's")
                        .toString())
                .doesNotContain(part);
        assertThat(shell.piping(key.substring(0, 40))
                        .run(RECOVER + " -")
                        .exits(2)
                        .says("mistyped")
                        .toString())
                .doesNotContain(part);
        assertThat(shell.run(RECOVER, key).exits(2).says("does not exist").toString())
                .doesNotContain(part);
        assertThat(shell.run("recover ~/v", key).exits(2).toString()).doesNotContain(part);
        assertThat(shell.run("recover", key).toString()).doesNotContain(part);
        shell.run("recover ~/v").exits(2).says("--recovery-key-file");
    }

    @Test
    void aPersonIsOfferedTheKeyOnCreatingAndOnConverting() {
        shell.environment.put("CLOISTER_PROFILE_PASSWORD_FILE", folder + "/old");
        assertThat(shell.typing("")
                        .run("create ~/declined --password-file ~/old")
                        .exits(0)
                        .out())
                .doesNotContain("CRK1");
        String created = shell.typing("y")
                .run("create ~/v --mode v1 --password-file ~/old")
                .exits(0)
                .out();
        assertThat(created)
                .contains(shell.run("recovery-key ~/v --password-file ~/old")
                        .exits(0)
                        .out());

        shell.run("team init ~/team --name Acme --as a@example.org --allow-unprotected")
                .exits(0);
        shell.run("group create all a@example.org").exits(0);
        String shared = shell.typing("y")
                .run("share ~/v --group all --yes --password-file ~/old --new-password-file ~/new")
                .exits(0)
                .out();
        assertThat(shared)
                .contains(shell.run("recovery-key ~/v --password-file ~/new")
                        .exits(0)
                        .out());
        shell.typing().run("share ~/v --group all --password-file ~/new").exits(0);
        assertThat(shell.prompts).isEmpty();
    }

    @Test
    void aProfilesPasswordIsChangedOrGivenUp() {
        String passwd = "profile passwd --profile-password-file ~/old --new-password-file ~/new";
        shell.run(passwd).exits(2).says("no password yet");
        assertThat(shell.run("profile reset --json").exits(0).field("changed")).isEqualTo("false");

        shell.run("team init ~/team --name Acme --as a@example.org --allow-unprotected --profile-password-file ~/old")
                .exits(0);
        shell.run(passwd).exits(0);
        shell.run(passwd).exits(3);
        shell.run("profile reset").exits(2).says("authority of Acme", "--yes");
        shell.run("group create all --profile-password-file ~/new").exits(0);
        shell.run("profile reset --yes").exits(0).says("team join");
        shell.run("team status").exits(2).says("in no team");
    }
}
