package org.cloister.bench.internal.serve;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Tasks;
import org.cloister.bench.internal.Unit;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.usecase.OpenVault;

/** Fifty people at once, each with a certificate and a connection, and as fast as the server answers. */
final class LoadPart {
    private static final String MEMORY = "server's memory";
    private static final int CLIENTS = 50;
    private static final int PERIODS = 10;
    private static final int SAMPLES_A_PERIOD = 5;
    /** The period, from 0, that the last one is compared with. */
    private static final int SETTLED = 2;
    /** What counts as flat. A server goes on compiling code for its first minute. */
    private static final double FLAT = 1.2;

    private final Lab lab;
    private final Plan plan;
    private final Table table;
    private final String setting;
    private final BarPlot plot = new BarPlot("The server's resident memory under " + CLIENTS + " clients", Unit.BYTES);

    LoadPart(Lab lab, Plan plan, Table table) {
        this.lab = lab;
        this.plan = plan;
        this.table = table;
        this.setting = "clients=" + CLIENTS + " seconds=" + plan.seconds();
    }

    void measure() throws IOException {
        Site site = new Site(lab);
        List<Credential> people = site.admit(CLIENTS);
        for (Subject subject : Subject.ours()) {
            lab.announce("load, " + subject + ", " + plan.seconds() + " s");
            measure(site, people, subject);
        }
        if (table.figure(MEMORY, Subject.PROTECTED.toString(), setting) != null) {
            table.add(plot.draw("serve-memory"));
        }
    }

    private void measure(Site site, List<Credential> people, Subject subject) throws IOException {
        Path vault = site.newVault(subject);
        Tally tally = new Tally();
        List<Worker> workers = new ArrayList<>();
        List<Double> memory = new ArrayList<>();
        double seconds;
        try (Daemon server = site.serve(vault);
                Closer clients = Closer.create()) {
            Client.succeeded(
                    clients.register(new Client(server, site.credential())).put(Worker.COUNTER, Worker.counter(0)));
            Random seeds = new Random(plan.seed());
            for (Credential person : people) {
                Client client = clients.register(new Client(server, person));
                workers.add(new Worker(client, "/folder-" + workers.size(), seeds.nextLong(), tally));
            }
            seconds = Stopwatch.seconds(() -> run(server, workers, memory));
        }
        audit(site, vault, workers, tally);

        table.add(
                "requests",
                subject.toString(),
                setting,
                Unit.PER_SECOND,
                Figure.of(tally.requests.doubleValue() / seconds));
        table.add(
                "contended increments",
                subject.toString(),
                setting,
                Unit.COUNT,
                Figure.of(tally.increments.doubleValue()));
        judgeNone("errors", subject, tally.errors);
        judgeNone("lost writes", subject, tally.lostWrites);
        judgeMemory(subject, memory);
        tally.firstFault().ifPresent(fault -> table.note("The first fault under load, " + subject + ": " + fault));
    }

    private void run(Daemon server, List<Worker> workers, List<Double> memory) throws IOException {
        Duration length = Duration.ofSeconds(plan.seconds());
        long until = System.nanoTime() + length.toNanos();
        List<Stopwatch.Work> tasks = new ArrayList<>();
        workers.forEach(worker -> tasks.add(() -> worker.work(until)));
        tasks.add(() -> {
            for (int i = 0; i < PERIODS * SAMPLES_A_PERIOD; i++) {
                Tasks.sleep(length.dividedBy(PERIODS * SAMPLES_A_PERIOD));
                server.residentBytes().ifPresent(bytes -> memory.add((double) bytes));
            }
        });
        Tasks.together(tasks);
    }

    /** The server has stopped, so this reads what is stored. */
    private static void audit(Site site, Path folder, List<Worker> workers, Tally tally) throws IOException {
        try (OpenVault vault = site.open(folder)) {
            for (Worker worker : workers) {
                worker.audit(vault.fileSystem());
            }
            long count = Worker.count(Files.readAllBytes(vault.fileSystem().getPath(Worker.COUNTER)));
            if (count < tally.increments.sum()) {
                tally.lost(Worker.COUNTER, tally.increments.sum() - count);
            }
        }
    }

    private void judgeNone(String what, Subject subject, LongAdder count) {
        table.add(Target.atMost(what + ", " + subject + ", " + setting, Unit.COUNT, 0, Figure.of(count.doubleValue())));
    }

    /** There are no samples away from Linux. */
    private void judgeMemory(Subject subject, List<Double> memory) {
        Figure growth = null;
        if (memory.size() == PERIODS * SAMPLES_A_PERIOD) {
            List<Figure> periods = Lists.partition(memory, SAMPLES_A_PERIOD).stream()
                    .map(samples -> Figure.of(samples))
                    .toList();
            for (int i = 0; i < PERIODS; i++) {
                String until = "up to " + Unit.SECONDS.format((i + 1.0) * plan.seconds() / PERIODS);
                plot.add(subject.toString(), until, periods.get(i));
            }
            table.add(MEMORY, subject.toString(), setting, Unit.BYTES, Figure.of(memory));
            growth = periods.getLast().over(periods.get(SETTLED));
        }
        table.add(Target.atMost("growth of memory, " + subject + ", " + setting, Unit.TIMES, FLAT, growth));
    }
}
