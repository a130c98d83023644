package org.cloister.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.cli.internal.shell.Exit;
import org.cloister.cli.internal.shell.Failure;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.model.Problem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VaultCommandsTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void createVault() throws IOException {
        shell = new Shell(folder, "owner");
        shell.environment.put(
                "CLOISTER_PASSWORD_FILE",
                shell.write("password", "crème brûlée\n").toString());
        shell.write("docs/a.txt", "alpha\n");
        assertThat(shell.run("create ~/v --json")
                        .exits(0)
                        .says("No SGX hardware")
                        .field("mode"))
                .isEqualTo("v1");
    }

    @Test
    void checkGivesFindingsAndTellsLagFromDamage() throws IOException {
        shell.run("put ~/v ~/docs/a.txt /").exits(0);
        assertThat(shell.run("check ~/v --repair --json").exits(0).out()).startsWith("{\"findings\":[]");
        Path stored;
        try (Stream<Path> files = Files.walk(folder.resolve("v/d"))) {
            stored = files.filter(file -> file.toString().endsWith(".c9r") && !file.endsWith("dirid.c9r"))
                    .findAny()
                    .orElseThrow();
        }
        Path placeholder = Files.move(stored, stored.resolveSibling("." + stored.getFileName() + ".icloud"));
        shell.run("ls ~/v").exits(6).says("1 file not downloaded");
        assertThat(shell.run("check ~/v").exits(6).out()).startsWith("not-downloaded  1 file not downloaded");

        Files.writeString(Files.move(placeholder, stored), "cut");
        assertThat(shell.run("check ~/v").exits(6).out()).contains("only a part of it has arrived");
        Files.setLastModifiedTime(stored, FileTime.fromMillis(0));
        assertThat(shell.run("check ~/v --json").exits(5).out())
                .startsWith("{\"findings\":[{\"kind\":\"damaged\",\"path\":\"/a.txt\",\"message\":");
        shell.write("v/vault.cryptomator", "no config");
        assertThat(shell.run("check ~/v --json").exits(5).out()).contains("findings", "vault.cryptomator");
        shell.run("team check").exits(2).says("in no team");
    }

    @Test
    void filesGoInMoveAndComeOut() {
        shell.run("put ~/v ~/docs /").exits(0);
        assertThat(shell.run("put -u ~/v ~/docs / --json").field("upToDate")).isEqualTo("1");
        shell.run("mkdir ~/v /x/y").exits(1).says("no such folder");
        shell.run("mkdir -p ~/v /x/y").exits(0);
        shell.run("mv ~/v /docs/a.txt /x/y").exits(0);
        assertThat(shell.run("ls -R ~/v").out()).isEqualTo("/docs/\n/x/\n/x/y/\n/x/y/a.txt\n");
        assertThat(shell.run("ls ~/v /x/y --json").out())
                .startsWith("[{\"path\":\"/x/y/a.txt\",\"type\":\"file\",\"size\":6,");
        shell.run("get -T ~/v /x ~/docs").exits(0);
        assertThat(folder.resolve("docs/y/a.txt")).hasContent("alpha");
        shell.run("rm ~/v /x").exits(2).says("-r");
        shell.run("rm -r ~/v /x").exits(0);
        shell.run("cat ~/v /x/y/a.txt").exits(1).says("no such");
    }

    @Test
    void namesAndContentsCannotSteerATerminal() throws IOException {
        String name = "a\033[2J\n\u009b\u202eb";
        shell.run("put ~/v", shell.write("hostile", "x\033]0;title\007\r\n").toString(), name)
                .exits(0);
        assertThat(shell.run("ls ~/v").out()).isEqualTo("/a\\u001b[2J\\n\\u009b\\u202eb\n");
        Shell.Result listed = shell.run("ls ~/v --json");
        assertThat(listed.out()).matches("[ -~]*\n");
        assertThat(listed.json()
                        .getAsJsonArray()
                        .get(0)
                        .getAsJsonObject()
                        .get("path")
                        .getAsString())
                .isEqualTo("/" + name);
        assertThat(shell.run("cat ~/v", name + "?").exits(1).err()).matches("[ -~]*\n");
        assertThat(shell.typing().run("cat ~/v", name).out()).isEqualTo("x\\u001b]0;title\\u0007\n");
        assertThat(shell.run("cat ~/v", name).out()).isEqualTo("x\033]0;title\007\r\n");
    }

    @Test
    void catAsJsonIsBase64UpToALimit() throws IOException {
        Files.write(folder.resolve("docs/large"), new byte[16 * 1024 * 1024 + 1]);
        shell.run("put -T ~/v ~/docs /").exits(0);
        assertThat(shell.run("cat ~/v a.txt --json").field("base64")).isEqualTo("YWxwaGEK");
        shell.run("cat ~/v large --json").exits(2).says("Leave out --json");
        shell.run("cat ~/v / --json").exits(1).says("folder");
    }

    @Test
    void aClosedPipeIsSilentAndAFullDiskIsNamed() {
        shell.run("put ~/v ~/docs/a.txt /").exits(0);
        for (String command : List.of("cat ~/v a.txt", "ls ~/v")) {
            assertThat(shell.run(failingWith("Broken pipe"), command).exits(141).err())
                    .isEmpty();
            shell.run(failingWith("No space left on device"), command).exits(1).says("Disk full");
        }
    }

    @Test
    void standardInputIsReadInTheOrderOfTheOptions() {
        shell.piping("crème brûlée\nsecond password\n")
                .run("passwd ~/v --password-file - --new-password-file -")
                .exits(0)
                .says("only changes the password");
        shell.piping("third password\nsecond password\n")
                .run("passwd ~/v --new-password-file - --password-file -")
                .exits(0);
        shell.environment.put("CLOISTER_PASSWORD_FILE", "-");
        shell.piping("third password\nfourth password")
                .run("passwd ~/v --new-password-file -")
                .exits(0);
        shell.piping("fourth password").run("ls ~/v").exits(0);
        shell.piping("third password").run("ls ~/v").exits(3);
    }

    @Test
    void aPasswordFromPowerShellInNfdOpens() throws IOException {
        Files.writeString(folder.resolve("windows"), "\uFEFFcre\u0300me bru\u0302le\u0301e\r\nmore\r\n", UTF_16LE);
        shell.run("ls ~/v --password-file ~/windows").exits(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aPasswordWithQuotesAndBracketsOpensHoweverItIsGiven(String mode) {
        shell.piping("\"cr\u00e8me\" ['{$x}']\\\r\n")
                .run("create ~/w --password-file - --mode " + mode)
                .exits(0);

        shell.environment.remove("CLOISTER_PASSWORD_FILE");
        shell.typing("\"cre\u0300me\" ['{$x}']\\").run("ls ~/w").exits(0);
    }

    @Test
    void aStraySpaceIsKeptAndPointedOut() {
        shell.piping("crème brûlée \r\n")
                .run("ls ~/v --password-file -")
                .exits(3)
                .says("ends with a space");
    }

    @Test
    void promptsNeedATerminalAndANewPasswordIsTypedTwice() {
        shell.environment.clear();
        shell.environment.put("CLOISTER_HOME", folder.resolve("other").toString());
        shell.run("ls ~/v").exits(2).says("--password-file");
        shell.run("ls ~/v --owner").exits(2).says("--password-file");
        shell.run("passwd ~/v --password-file ~/password").exits(2).says("--new-password-file");
        shell.typing("crème brûlée", "new password", "new pasword")
                .run("passwd ~/v")
                .exits(2)
                .says("differ");
        shell.typing("crème brûlée", "new password", "new password")
                .run("passwd ~/v")
                .exits(0);
        shell.typing("new password").run("ls ~/v").exits(0);
        shell.typing().run("passwd ~/absent").exits(1).says("no vault here");
    }

    @Test
    void aReplacedVaultOpensOnlyAfterForget() throws IOException {
        shell.run("create ~/s --mode sgx").exits(0);
        Files.move(folder.resolve("s"), folder.resolve("away"));
        Files.move(folder.resolve("v"), folder.resolve("s"));
        shell.run("ls ~/s").exits(5).says("cloister forget");
        assertThat(shell.run("forget ~/s --json").field("changed")).isEqualTo("true");
        shell.run("ls ~/s").exits(0);
    }

    @Test
    void everyKindOfFailureHasWords() {
        assertThat(Failure.of(new UncheckedIOException(new AccessDeniedException("/a"))))
                .isEqualTo(new Failure(Exit.FAILED, "/a: permission denied."));
        assertThat(Failure.of(new DirectoryIteratorException(CloisterException.syncing("Wait."))))
                .isEqualTo(new Failure(Exit.SYNCING, "Wait."));
        assertThat(Failure.of(new FileSystemException("/a", null, "No space left on device"))
                        .message())
                .startsWith("Disk full");
        assertThat(Failure.of(new IllegalStateException("odd")).message())
                .contains("fault in Cloister", "VaultCommandsTest.java:");
        List<Problem> mixed = List.of(new Problem("/a", Reason.SYNCING, "A."), new Problem("/b", Reason.DAMAGED, "B."));
        assertThat(Failure.of(mixed).orElseThrow().exit()).isEqualTo(Exit.DAMAGED);
    }

    private static OutputStream failingWith(String systemMessage) {
        return new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException(systemMessage);
            }
        };
    }
}
