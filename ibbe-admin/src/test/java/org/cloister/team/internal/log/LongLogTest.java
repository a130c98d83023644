package org.cloister.team.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.model.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A long life of one group, with {@code -Dcloister.changes=40000}. It counts bytes as Linux does. */
@EnabledIfSystemProperty(named = "cloister.changes", matches = "\\d+")
class LongLogTest {
    private static final int CHANGES = Integer.getInteger("cloister.changes", 0);
    private static final int MEMBERS = Integer.getInteger("cloister.members", 1_400);
    private static final int LAPS = 8;

    @Test
    void theFolderStaysSmallAndItsMembersOpen(@TempDir Path root) throws IOException {
        try (Engine engine = TestEngines.openUsual()) {
            TestTeam team = new TestTeam(root, engine);
            TestTeam.Profile behind = team.enrol("ada", engine);
            TestTeam.Profile cold = team.enrol("ben", engine);
            List<Address> members = new ArrayList<>(addresses("ada", "ben"));
            IntStream.range(0, MEMBERS).forEach(i -> members.add(TestTeam.address("p" + i)));
            team.admin.createGroup("all", members);
            Group group = team.state().groupNamed("all");
            GroupEpoch first = team.state().epochOf(group);
            behind.enter(group);
            System.out.printf("cold unlock at the start: %,d bytes%n", coldUnlock(cold, group));

            for (int lap = 0; lap < LAPS; lap++) {
                Stopwatch watch = new Stopwatch();
                for (int i = lap * CHANGES / LAPS; i < (lap + 1) * CHANGES / LAPS; i++) {
                    if (i % 2 == 0) {
                        team.admin.add("all", addresses("p" + (MEMBERS + i / 2)));
                    } else {
                        team.admin.remove("all", addresses("p" + i / 2));
                    }
                }
                watch.print("one change in lap " + lap, CHANGES / LAPS);
            }

            long read = coldUnlock(cold, group);
            System.out.printf("cold unlock at the end: %,d bytes%n", read);
            assertThat(read).isLessThan(1_000_000);
            Stopwatch watch = new Stopwatch();
            Team log = Team.read(behind.known());
            assertThat(log.obstacle()).isEmpty();
            watch.print("catching up", 1);
            try (Member member = behind.unlock()) {
                watch = new Stopwatch();
                member.enter(log, group.id(), group.name());
                assertThat(member.keyOf(first, log).map(engine::publicKeys)).contains(first.keys());
                watch.print("reaching the first epoch", 1);
            }
            watch = new Stopwatch();
            assertThat(new TeamCheck(team.known).findings()).isEmpty();
            watch.print("checking", 1);
            for (Path folder : List.of(
                    team.known.folder().path(),
                    team.known.home(),
                    behind.known().home())) {
                Collection<byte[]> files = Folders.read(folder).values();
                System.out.printf(
                        "%s: %,d files, %,d bytes%n",
                        root.relativize(folder).getName(0),
                        files.size(),
                        files.stream().mapToLong(file -> file.length).sum());
                assertThat(files).hasSizeLessThan(2_000);
            }
        }
    }

    /** The bytes that a profile reads which has seen nothing of the log. The second time no class is loaded. */
    private static long coldUnlock(TestTeam.Profile profile, Group group) throws IOException {
        long read = 0;
        for (int time = 0; time < 2; time++) {
            Folders.set(profile.known().kept().log().path(), Map.of());
            Files.deleteIfExists(profile.known().groupKeyFile(group.id()));
            long before = bytesRead();
            profile.enter(group);
            read = bytesRead() - before;
        }
        return read;
    }

    private static long bytesRead() throws IOException {
        return Long.parseLong(
                Files.readAllLines(Path.of("/proc/thread-self/io")).getFirst().substring("rchar: ".length()));
    }

    private static final class Stopwatch {
        private final long wall = System.nanoTime();
        private final long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();

        void print(String what, int times) {
            System.out.printf(
                    "%s: %.2f ms, of them %.2f on the CPU%n",
                    what,
                    (System.nanoTime() - wall) / 1e6 / times,
                    (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpu) / 1e6 / times);
        }
    }
}
