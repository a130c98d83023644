package org.cloister.e2e.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.cloister.cli.internal.Cli;
import org.cloister.cli.internal.shell.Host;
import org.cloister.cli.internal.shell.Terminal;
import org.cloister.crypto.TestEngines;

/** A script that runs commands with {@code --json} in this process. In a line, {@code ~/} is the test's folder. */
final class JsonUser {
    /** A command that has given its result, and goes on until this is closed. */
    record Running(JsonElement result, Thread thread, FutureTask<?> end) implements AutoCloseable {
        @Override
        public void close() throws Exception {
            thread.interrupt();
            end.get();
        }
    }

    private final Path folder;
    private final Map<String, String> environment;
    private final BiConsumer<String, JsonElement> judge;

    JsonUser(Path folder, String name, BiConsumer<String, JsonElement> judge) {
        this.folder = folder;
        this.judge = judge;
        this.environment = Map.of(
                "CLOISTER_HOME", folder.resolve(name).toString(),
                "CLOISTER_ENGINE", TestEngines.USUAL.toString(),
                "CLOISTER_PROFILE_PASSWORD_FILE", folder.resolve("password").toString());
    }

    static String text(JsonElement object, String member) {
        return object.getAsJsonObject().get(member).getAsString();
    }

    JsonElement does(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        run(line, out, 0);
        return judged(line, out.toString(UTF_8));
    }

    /** The judge does not see a failure's value. */
    JsonElement fails(int exit, String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        run(line, out, exit);
        return JsonParser.parseString(out.toString(UTF_8));
    }

    Running starts(String line) throws Exception {
        CompletableFuture<String> printed = new CompletableFuture<>();
        OutputStream out = new ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                printed.complete(new String(bytes, offset, length, UTF_8));
            }
        };
        FutureTask<?> end = new FutureTask<>(() -> run(line, out, 0), null);
        Thread thread = Thread.ofPlatform().daemon().start(end);
        return new Running(judged(line, printed.get()), thread, end);
    }

    private void run(String line, OutputStream out, int expected) {
        List<String> words = Stream.of((line + " --json --yes").split(" "))
                .map(word -> word.replace("~/", folder + "/"))
                .toList();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = new Cli(new Host(environment, InputStream.nullInputStream(), out, err, Terminal.NONE)).run(words);
        assertThat(exit).as("%s%n%s", line, err.toString(UTF_8)).isEqualTo(expected);
    }

    private JsonElement judged(String line, String printed) {
        JsonElement value = JsonParser.parseString(printed);
        judge.accept(line, value);
        return value;
    }
}
