package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;
import static org.cloister.vault.internal.usecase.Programs.assumeInstalled;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Other people's clients, against a server that the test starts. */
@ParameterizedClass
@EnumSource(names = {"SGX", "SIV_GCM"})
@Timeout(300)
class ClientsTest {
    @Parameter
    Mode mode;

    @TempDir
    Path tmp;

    @Test
    void litmusPasses() throws Exception {
        assumeInstalled("litmus");
        try (TestVault vault = new TestVault(tmp, mode);
                Served dav = new Served(vault.fs)) {
            String[] user = dav.server.uri().getUserInfo().split(":");
            String report = run(Map.of(), List.of("litmus", "-k", dav.url("/"), user[0], user[1]));
            int passed = Pattern.compile("tests run: (\\d+) passed")
                    .matcher(report)
                    .results()
                    .mapToInt(suite -> Integer.parseInt(suite.group(1)))
                    .sum();
            assertThat(passed).as(report).isGreaterThanOrEqualTo(92);
        }
    }

    @Test
    void rcloneCopiesATreeInAndOut() throws Exception {
        assumeInstalled("rclone");
        Path in = Files.createDirectories(tmp.resolve("in/a b/é")).getParent().getParent();
        Files.write(in.resolve("a b/é/large"), bytes(3_000_000));
        Files.write(in.resolve("empty"), bytes(0));
        Files.writeString(in.resolve("100% & #1; ok?"), "odd");
        Files.writeString(in.resolve(TestVault.LONG), "long");
        FileTime then = FileTime.from(Instant.parse("2001-02-03T04:05:06Z"));
        Files.setLastModifiedTime(in.resolve("empty"), then);

        try (TestVault vault = new TestVault(tmp, mode);
                Served dav = new Served(vault.fs)) {
            rclone(dav, "sync", "in", ":webdav:tree");
            assertThat(snapshot(vault.path("tree"))).isEqualTo(snapshot(in));
            assertThat(Files.getLastModifiedTime(vault.path("tree/empty"))).isEqualTo(then);
            assertThat(rclone(dav, "sync", "-v", "in", ":webdav:tree")).contains("nothing to transfer");

            rclone(dav, "moveto", ":webdav:tree", ":webdav:moved");
            rclone(dav, "copy", ":webdav:moved", ":webdav:copied");
            rclone(dav, "purge", ":webdav:moved");
            rclone(dav, "copy", ":webdav:copied", "out");
            assertThat(vault.names("/")).containsExactly("copied");
            assertThat(snapshot(tmp.resolve("out"))).isEqualTo(snapshot(in));
            assertThat(Files.getLastModifiedTime(tmp.resolve("out/empty"))).isEqualTo(then);
        }
    }

    /** Without TLS, Windows sends a password in no other way. */
    @Test
    void curlSignsInByDigest() throws Exception {
        assumeInstalled("curl");
        try (TestVault vault = new TestVault(tmp, mode);
                Served dav = new Served(vault.fs)) {
            String user = dav.server.uri().getUserInfo();
            assertThat(makeFolderByDigest(dav, user + "0")).isEqualTo("401");
            assertThat(makeFolderByDigest(dav, user)).isEqualTo("201");
            assertThat(vault.names("/")).containsExactly("é, a=b");
        }
    }

    private String makeFolderByDigest(Served dav, String user) throws Exception {
        String url = dav.url("/%C3%A9,%20a=b");
        return run(
                Map.of(), List.of("curl", "-qs", "--digest", "-u", user, "-XMKCOL", "-obody", "-w%{http_code}", url));
    }

    private String rclone(Served dav, String... arguments) throws Exception {
        return run(
                Map.of(
                        "RCLONE_CONFIG", tmp.resolve("rclone.conf").toString(),
                        "RCLONE_WEBDAV_URL", dav.server.uri().toString(),
                        "RCLONE_WEBDAV_VENDOR", "owncloud",
                        "RCLONE_RETRIES", "1",
                        "RCLONE_LOW_LEVEL_RETRIES", "1"),
                Stream.concat(Stream.of("rclone"), Stream.of(arguments)).toList());
    }

    private String run(Map<String, String> variables, List<String> command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(tmp.toFile()).redirectErrorStream(true);
        builder.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        builder.environment().putAll(variables);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
