package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.cloister.crypto.TestEngines;
import org.cloister.vault.internal.usecase.mount.Mounts;

/** Someone who mounts vaults by their password. Closing ends the mounts that are left. */
final class Mounter implements AutoCloseable {
    private static final int PATIENCE_TICKS = 2400;

    final Person person;
    private final Path folder;
    private final List<ProcessHandle> processes = new ArrayList<>();

    Mounter(Path folder, String name) throws IOException {
        this.folder = folder;
        this.person = new Person(folder, name, TestEngines.USUAL);
    }

    static void assumeFuse() {
        Optional<String> problem = Mounts.fuseProblem();
        assumeTrue(problem.isEmpty(), () -> "No mounts here: " + problem.orElseThrow());
    }

    static void until(String what, Callable<Boolean> condition) throws Exception {
        for (int tick = 0; !condition.call(); tick++) {
            assertThat(tick).as("waiting until " + what).isLessThan(PATIENCE_TICKS);
            Thread.sleep(50);
        }
    }

    Person.Result does(String arguments) throws Exception {
        return tries(arguments).exits(0);
    }

    Person.Result tries(String arguments) throws Exception {
        return person.tries(arguments + " --password-file password");
    }

    /** Mounts in the background. */
    Person.Result mount(String arguments) throws Exception {
        Person.Result mounted = does("mount --background --json " + arguments);
        ProcessHandle.of(Long.parseLong(mounted.field("pid"))).ifPresent(processes::add);
        return mounted;
    }

    ProcessHandle lastProcess() {
        return processes.getLast();
    }

    /** Mounts in the foreground, and returns once that has been reported. */
    Person.Running attend(String arguments) throws Exception {
        Person.Running running = person.start("mount --password-file password " + arguments);
        processes.add(running.process().toHandle());
        until(
                "it has mounted",
                () -> Files.size(running.out()) > 0 || !running.process().isAlive());
        return running;
    }

    /** Runs a script that must succeed, in the C locale's words, with the tools that Cargo installs. */
    Person.Result runs(String script) throws Exception {
        return shell(script).exits(0);
    }

    Person.Result shell(String script) throws Exception {
        return person.script("set -euo pipefail; export LC_ALL=C.UTF-8 PATH=$PATH:~/.cargo/bin\n" + script)
                .await();
    }

    void assumeTool(String tool) throws Exception {
        assumeTrue(shell("command -v " + tool).exit() == 0, tool + " is not installed");
    }

    boolean isMounted(String name) throws IOException {
        return Files.readString(Path.of("/proc/self/mounts"))
                .contains(" " + folder.toRealPath().resolve(name) + " ");
    }

    @Override
    public void close() {
        processes.forEach(ProcessHandle::destroy);
        for (ProcessHandle process : processes) {
            process.onExit()
                    .completeOnTimeout(process, 1, TimeUnit.MINUTES)
                    .join()
                    .destroyForcibly();
        }
    }
}
