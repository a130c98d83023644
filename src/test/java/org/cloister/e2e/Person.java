package org.cloister.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.cloister.crypto.EngineKind;

/** Someone with a profile of their own, who runs the launcher with no terminal, in the test's folder. */
final class Person {
    /** In every secret name, content and password, so that one search finds any of them. */
    static final String MARKER = "qzx-marker";

    private static final Path LAUNCHER = Path.of(System.getProperty("cloister.root"), "cloister");
    private static final int PATIENCE_MINUTES = 10;

    record Result(int exit, String out, String err) {
        Result exits(int expected) {
            assertThat(exit).as(err).isEqualTo(expected);
            assertThat(err).doesNotContain("Exception", "\tat ", "SLF4J", "WARNING", "\033");
            return this;
        }

        Result says(String... parts) {
            assertThat(err).contains(parts);
            return this;
        }

        JsonElement json() {
            return JsonParser.parseString(out);
        }

        String field(String name) {
            return json().getAsJsonObject().get(name).getAsString();
        }
    }

    record Running(Process process, Path out, Path err) {
        Result await() throws IOException, InterruptedException {
            try {
                assertThat(process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES))
                        .as("the command ended")
                        .isTrue();
                return new Result(
                        process.exitValue(), new String(Files.readAllBytes(out), UTF_8), Files.readString(err));
            } finally {
                process.destroyForcibly();
            }
        }
    }

    final String address;
    private final Path folder;
    private final Map<String, String> environment;

    Person(Path folder, String name, EngineKind engine) throws IOException {
        this.folder = folder;
        this.address = name + "@example.org";
        Path temporary = Files.createDirectories(folder.resolve("tmp"));
        Files.createDirectories(folder.resolve("printed"));
        Files.writeString(folder.resolve("password"), MARKER + " of the vault\n");
        this.environment = Map.of(
                "CLOISTER_HOME", folder.resolve("profiles").resolve(name).toString(),
                "CLOISTER_ENGINE", engine.toString(),
                "CLOISTER_PASSWORD_FILE", "",
                "CLOISTER_PROFILE_PASSWORD_FILE",
                        Files.writeString(folder.resolve(name + ".password"), MARKER + " of " + name)
                                .toString(),
                "CLOISTER_INSTALL", "no",
                "CLOISTER_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary,
                "TMPDIR", temporary.toString());
    }

    /** Runs a command that must succeed. */
    Result does(String arguments) throws IOException, InterruptedException {
        return tries(arguments).exits(0);
    }

    Result tries(String arguments) throws IOException, InterruptedException {
        return start(arguments).await();
    }

    /** The process is the JVM itself, so that it can be signalled and measured. */
    Running start(String arguments) throws IOException {
        return script("exec \"$CLOISTER\" " + arguments);
    }

    /** Starts a bash script, in which {@code $CLOISTER} is the launcher. */
    Running script(String script) throws IOException {
        Path out = Files.createTempFile(folder.resolve("printed"), "out", "");
        Path err = Files.createTempFile(folder.resolve("printed"), "err", "");
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        builder.environment().put("CLOISTER", LAUNCHER.toString());
        Process process = builder.start();
        process.getOutputStream().close();
        return new Running(process, out, err);
    }

    /** Creates a team in {@code team}, and returns its code. */
    String foundTeam(String moreOptions) throws IOException, InterruptedException {
        return does("team init team --name Acme --allow-unprotected --json " + moreOptions)
                .field("code");
    }

    void enrol(Person member, String teamCode) throws IOException, InterruptedException {
        String code = member.does(
                        "team join team --allow-unprotected --json --as " + member.address + " --team-code " + teamCode)
                .field("code");
        does("team approve " + member.address + " --code " + code);
    }
}
