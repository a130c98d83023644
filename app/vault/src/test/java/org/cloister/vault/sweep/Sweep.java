package org.cloister.vault.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.usecase.Story.Step;

/**
 * Fails a command at its storage operations, as a crash and as a full disk (R8). An undisturbed run shows what the new
 * state is. It tries a seeded sample of the failures, or all of them with {@code -Dcloister.sweep=all}.
 */
final class Sweep {
    private static final boolean ALL = "all".equals(System.getProperty("cloister.sweep"));

    private final World world;
    private final Step command;
    private final List<String> faults = new ArrayList<>();
    private List<String> writers = List.of();
    private List<String> between = List.of();
    private String doneAlready;
    private int sampleSize = 2;
    private boolean inSteps;
    private boolean mayStrandPassword;
    private boolean isDurable = true;
    private List<String> oldState;
    private List<String> newState;
    private Image tidy;

    /** The world is as it is before the command. */
    Sweep(World world, Step command) {
        this.world = world;
        this.command = command;
    }

    /** The members who can write afterwards. */
    Sweep writers(String... members) {
        writers = List.of(members);
        return this;
    }

    /** The words with which the command may refuse to run again, once it has taken effect. */
    Sweep doneAlready(String words) {
        doneAlready = words;
        return this;
    }

    /** The command changes several things, each of which is old or new by itself. */
    Sweep inSteps() {
        inSteps = true;
        return this;
    }

    /** What holds between two of those steps, though neither before nor after them. */
    Sweep passingThrough(String... lines) {
        between = List.of(lines);
        return this;
    }

    /** A crash may leave the password record of keys that never took effect, which looks like one that came early. */
    Sweep mayStrandPassword() {
        mayStrandPassword = true;
        return this;
    }

    /** As on a plain disk, a power cut just after the command may undo it. */
    Sweep unsynced() {
        isDurable = false;
        return this;
    }

    /** How many crashes, and how many full disks, it tries by default. */
    Sweep sampling(int size) {
        sampleSize = size;
        return this;
    }

    void run(String name) throws IOException {
        Image start = Image.of(world.root);
        oldState = world.state();
        start.restoreTo(world.root);
        Crashes crashes = new Crashes(world.root);
        FullDisk roomy = new FullDisk(Integer.MAX_VALUE);
        world.tap = (change, path) -> {
            roomy.before(change, path);
            crashes.before(change, path);
        };
        command.run();
        world.tap = World.UNTAPPED;
        Image cutAfterwards = crashes.end();
        newState = world.state();
        world.everyoneWrites(newState, writers);
        tidy = Image.of(world.root);
        assertThat(crashes.operations()).isPositive();

        if (isDurable) {
            cutAfterwards.restoreTo(world.root);
            attempt(
                    "power cut after the command",
                    () -> assertThat(world.state()).isEqualTo(newState));
        }
        for (Crashes.Crash crash : sample(name, crashes.distinct())) {
            attempt(crash.when(), () -> {
                crash.left().restoreTo(world.root);
                oldOrNewState();
                recover(crash.left(), true);
            });
        }
        for (int room : sample(name, IntStream.range(0, roomy.used()).boxed().toList())) {
            start.restoreTo(world.root);
            FullDisk disk = new FullDisk(room);
            attempt(disk, () -> fill(disk));
        }
        if (ALL) {
            System.out.printf(
                    "%s: %d operations, %d distinct crashes, %d full disks%n",
                    name, crashes.operations(), crashes.distinct().size(), roomy.used());
        }
        assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
    }

    /** The vault is read while the disk is still full. */
    private void fill(FullDisk disk) throws IOException {
        world.tap = disk;
        boolean succeeded = false;
        try {
            command.run();
            succeeded = true;
        } catch (IOException e) {
            assertThat(Failures.describe(e)).startsWith("Disk full");
        }
        Image left = Image.of(world.root);
        List<String> whileFull = world.vaultState();
        world.tap = World.UNTAPPED;
        List<String> state = oldOrNewState();
        assertThat(state).containsAll(whileFull);
        if (succeeded) {
            assertThat(state).as("after a success").isEqualTo(newState);
        }
        recover(left, false);
    }

    private List<String> oldOrNewState() throws IOException {
        List<String> state = world.state();
        if (inSteps) {
            assertThat(state)
                    .isSubsetOf(Stream.of(oldState, between, newState)
                            .flatMap(List::stream)
                            .toList());
            assertThat(oldState).filteredOn(newState::contains).isSubsetOf(state);
        } else if (!state.equals(oldState)) {
            assertThat(state).as("neither old nor new").isEqualTo(newState);
        }
        return state;
    }

    /** Starts from what the failure left, since even reading may have mended a profile. */
    private void recover(Image left, boolean crashed) throws IOException {
        tidy.restoreTo(world.root);
        List<String> shape = shape(crashed);
        left.restoreTo(world.root);
        try {
            command.run();
        } catch (IOException e) {
            if (doneAlready == null || !Failures.describe(e).contains(doneAlready)) {
                throw new IOException("running it again failed: " + e, e);
            }
        }
        assertThat(world.state()).as("after running it again").isEqualTo(newState);
        world.everyoneWrites(newState, writers);
        assertThat(shape(crashed)).as("leftovers").containsExactlyInAnyOrderElementsOf(shape);
    }

    private List<String> shape(boolean crashed) throws IOException {
        return world.shape(crashed).stream()
                .filter(path -> !(crashed && mayStrandPassword && path.contains("/password-")))
                .toList();
    }

    private void attempt(Object failure, Step check) {
        try {
            check.run();
        } catch (IOException | RuntimeException | AssertionError e) {
            faults.add("* " + failure + ": " + e);
        } finally {
            world.tap = World.UNTAPPED;
        }
    }

    private <T> List<T> sample(String name, List<T> all) {
        List<T> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, new Random(name.hashCode()));
        return ALL ? all : shuffled.subList(0, Math.min(sampleSize, all.size()));
    }
}
