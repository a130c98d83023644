package org.cloister.bench.internal.policy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Unit;

/** Runs {@link SmallDevice} on one core, with a heap of 32 MB. */
final class DevicePart {
    private static final String[] OPTIONS = {"-Xms32m", "-Xmx32m", "-Xmn8m", "-XX:ActiveProcessorCount=1"};
    private static final Pattern ALLOWED_CORES = Pattern.compile("Cpus_allowed_list:\\s*(\\d+)");

    private DevicePart() {}

    static void measure(Settings settings, Scratch scratch, Plan plan, Kit kit, Table table) throws IOException {
        Processes processes = new Processes(settings, scratch);
        ProcessBuilder device = processes.java(SmallDevice.class, OPTIONS);
        List<String> pinning = pinning();
        device.command().addAll(0, pinning);
        Path rows = scratch.path("rows");
        Processes.Outcome outcome = processes.run(device, SmallDevice.orders(plan, kit, rows));

        table.add(new Results(SmallDevice.readRows(rows), List.of(), List.of(), List.of()));
        outcome.peakBytes()
                .ifPresent(peak ->
                        table.add("process's memory", SmallDevice.SUBJECT, "", Unit.BYTES, Figure.of((double) peak)));
        table.note("The device is a process on the jvm engine with a heap of 32 MB, "
                + (pinning.isEmpty()
                        ? "told that it has one core. Without taskset, its threads may still use more."
                        : "pinned to one core of this machine."));
    }

    /** The words that keep a command on the first core that this process may use; none if that cannot be done. */
    private static List<String> pinning() throws IOException {
        Optional<Path> taskset = Processes.find("taskset");
        Path status = Path.of("/proc/self/status");
        Matcher core = ALLOWED_CORES.matcher(Files.isReadable(status) ? Files.readString(status) : "");
        return taskset.isPresent() && core.find() ? List.of(taskset.get().toString(), "-c", core.group(1)) : List.of();
    }
}
