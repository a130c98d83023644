package org.cloister.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.Strictness;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloister.cli.internal.Cli;
import org.cloister.cli.internal.shell.Host;
import org.cloister.cli.internal.shell.Terminal;
import org.cloister.crypto.TestEngines;

/** Runs command lines in this process for one profile. In a line, {@code ~/} stands for the test's folder. */
final class Shell {
    record Result(int exit, String out, String err) {
        Result exits(int expected) {
            assertThat(exit).as(err).isEqualTo(expected);
            assertThat(err).doesNotContain("Exception", "\tat ");
            return this;
        }

        Result says(String... parts) {
            assertThat(err).contains(parts);
            return this;
        }

        /** Fails unless standard output is exactly one JSON value. */
        JsonElement json() {
            assertThat(out).isNotBlank();
            return new GsonBuilder().setStrictness(Strictness.STRICT).create().fromJson(out, JsonElement.class);
        }

        String field(String name) {
            return json().getAsJsonObject().get(name).getAsString();
        }
    }

    final Map<String, String> environment = new HashMap<>();
    final List<String> prompts = new ArrayList<>();
    private final Path folder;
    private String input = "";
    private Terminal terminal = Terminal.NONE;

    Shell(Path folder, String profile) {
        this.folder = folder;
        environment.put("CLOISTER_HOME", folder.resolve("profile-" + profile).toString());
        environment.put("CLOISTER_ENGINE", TestEngines.USUAL.toString());
    }

    /** With a profile password that is never asked for. */
    static Shell person(Path folder, String name) throws IOException {
        Shell shell = new Shell(folder, name);
        shell.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                shell.write(name + ".password", "password of " + name).toString());
        return shell;
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** Sets the next command's standard input. */
    Shell piping(String text) {
        input = text;
        return this;
    }

    /** Runs the next command at a terminal, where a person gives these answers. */
    Shell typing(String... lines) {
        Deque<String> answers = new ArrayDeque<>(List.of(lines));
        prompts.clear();
        terminal = new Terminal() {
            @Override
            public boolean has(Channel channel) {
                return channel != Channel.ERR;
            }

            @Override
            public char[] ask(String prompt, boolean echo) {
                prompts.add(prompt);
                return answers.remove().toCharArray();
            }
        };
        return this;
    }

    Result run(String line, String... moreWords) {
        return run(new ByteArrayOutputStream(), line, moreWords);
    }

    Result run(OutputStream out, String line, String... moreWords) {
        List<String> words = Stream.concat(
                        Stream.of(line.split(" "))
                                .filter(word -> !word.isEmpty())
                                .map(word -> word.replace("~/", folder + "/")),
                        Stream.of(moreWords))
                .toList();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = new Cli(new Host(environment, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, terminal))
                .run(words);
        input = "";
        terminal = Terminal.NONE;
        return new Result(
                exit, out instanceof ByteArrayOutputStream kept ? kept.toString(UTF_8) : "", err.toString(UTF_8));
    }
}
