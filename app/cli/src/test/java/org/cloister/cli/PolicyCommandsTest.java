package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Sealing and sharing by policy. The tests share one team, in which none changes anything. */
class PolicyCommandsTest {
    private static final String POLICY = "dept=finance and level>=3";

    @TempDir
    static Path folder;

    private static Shell ada;
    private static String code;

    @BeforeAll
    static void grant() throws IOException {
        ada = new Shell(folder, "ada");
        ada.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                ada.write("password", "the password").toString());
        code = ada.run("team init ~/team --name Acme --as ada@example.org --allow-unprotected --json")
                .exits(0)
                .field("code");
        ada.run("team grant ada@example.org dept=finance level=4").exits(0);
        ada.write("plain", "figures\033[2J\n");
    }

    @Test
    void anOutsiderSealsAPipeThatAMemberUnseals() throws IOException {
        Shell outsider = new Shell(folder, "outsider");
        outsider.run("seal --team ~/team -o ~/tip ~/plain --policy", POLICY)
                .exits(2)
                .says("--team-code");

        outsider.piping("a tip\033[2J")
                .run("seal --team ~/team --team-code " + code + " -o ~/tip --policy", POLICY)
                .exits(0)
                .says("unprotected");

        assertThat(ada.run("unseal ~/tip").exits(0).out()).isEqualTo("a tip\033[2J");
        assertThat(ada.typing().run("unseal ~/tip").exits(0).out()).isEqualTo("a tip\\u001b[2J");
        assertThat(ada.run("unseal ~/tip -o ~/tip.txt --json").field("policy")).isEqualTo(POLICY);
        assertThat(Files.getPosixFilePermissions(folder.resolve("tip.txt")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aFailureLeavesNoFileAndKeepsTheOldOne() throws IOException {
        ada.run("seal -o ~/high ~/plain --policy", "dept=finance and level>=5")
                .exits(0)
                .says("Nobody in Acme");
        ada.run("seal -o ~/whole ~/plain --policy", POLICY).exits(0);
        byte[] whole = Files.readAllBytes(folder.resolve("whole"));
        Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 32));
        Files.write(folder.resolve("stub"), Arrays.copyOf(whole, 3));
        Path old = ada.write("out/old", "old");

        ada.run("unseal ~/high -o ~/out/new").exits(4).says("unmet: level>=5");
        ada.run("unseal ~/cut -o ~/out/old").exits(5).says("cut short");
        ada.run("unseal ~/stub -o ~/out/new").exits(5).says("cut short");
        ada.run("unseal ~/plain -o ~/out/old").exits(2).says("not sealed data");
        ada.run("seal ~/missing -o ~/out/old --policy a").exits(1).says("no such file");

        try (Stream<Path> left = Files.list(old.getParent())) {
            assertThat(left.toList()).isEqualTo(List.of(old));
        }
        assertThat(old).hasContent("old");
    }

    @Test
    @Timeout(120)
    @DisabledOnOs(OS.WINDOWS)
    void cancellingAWaitForALiveStreamLeavesNothing() throws Exception {
        Path pipe = folder.resolve("pipe");
        Path out = Files.createDirectory(folder.resolve("live"));
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        FutureTask<Shell.Result> seal = new FutureTask<>(() -> ada.run("seal ~/pipe -o ~/live/file --policy a"));
        Thread sealing = Thread.ofPlatform().daemon().start(seal);
        try (OutputStream sensor = Files.newOutputStream(pipe)) {
            sensor.write(new byte[1 << 17]); // More than a pipe holds, so reading has begun.

            sealing.interrupt();

            seal.get().exits(130);
        }
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void misuseIsRefusedBeforeAnythingIsWritten() {
        ada.run("seal ~/plain --policy", "dept=finance and level>=high")
                .exits(2)
                .says("column 25");
        ada.run("seal ~/plain").exits(2).says("either --policy or --attributes");
        ada.run("seal ~/plain --policy a --attributes a").exits(2);
        assertThat(ada.typing()
                        .run("seal ~/plain --policy a")
                        .exits(2)
                        .says("not for a terminal")
                        .out())
                .isEmpty();
        ada.typing().run("unseal").exits(2).says("Name the sealed file");
        ada.run("seal ~/plain --policy a --json").exits(2).says("-o");
        ada.run("seal ~/plain -o ~/plain --policy a").exits(2).says("the input too");
        ada.run("seal ~/team --policy a").exits(2).says("is a folder");
        ada.run("unseal --profile-password-file -").exits(2).says("cannot both read standard input");
    }

    @Test
    void sharingByPolicyShowsWhoMeetsIt() {
        String owner = " ~/vault --password-file ~/password ";
        ada.run("create" + owner + "--mode sgx").exits(0);
        assertThat(ada.run("share ~/vault --dry-run --policy", POLICY).exits(0).out())
                .contains("met by 1 of 1", "ada@example.org  dept=finance, level=4");
        ada.run("share" + owner + "--group a --policy a").exits(2).says("either --group");

        assertThat(ada.run("share" + owner + "--json --policy", POLICY)
                        .exits(0)
                        .says("  ada@example.org")
                        .field("changed"))
                .isEqualTo("true");

        ada.run("mkdir ~/vault /new").exits(4).says("for reading only");
        assertThat(ada.run("access ~/vault").exits(0).out())
                .contains("Policy `" + POLICY + "` of Acme", "  ada@example.org  from");
        assertThat(ada.run("unshare" + owner + "--json --policy", POLICY).field("policy"))
                .isEqualTo(POLICY);
    }
}
