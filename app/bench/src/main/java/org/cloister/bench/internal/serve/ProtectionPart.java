package org.cloister.bench.internal.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Tasks;
import org.cloister.bench.internal.Unit;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.OpenVault;

/** Small files at random among many, through two servers in turn: without rollback protection, and with it. */
final class ProtectionPart {
    private static final String READ = "read 10 KB";
    private static final String WRITE = "write 10 KB";
    private static final int FILE_BYTES = 10_000;
    private static final int READS_A_ROUND = 200;
    private static final int WRITES_A_ROUND = 20;
    /** How many reads warm a server's code up, for each that is timed. */
    private static final int WARMING = 4;

    private static final double MOST_ADDED_SECONDS = 0.002;

    private interface Request {
        void send(Client client, String path, byte[] content) throws IOException;
    }

    private final Lab lab;
    private final Plan plan;
    private final Table table;
    private final BarPlot plot;

    ProtectionPart(Lab lab, Plan plan, Table table) {
        this.lab = lab;
        this.plan = plan;
        this.table = table;
        this.plot = new BarPlot("One small file among " + Unit.COUNT.format(plan.files()), Unit.SECONDS);
    }

    void measure() throws IOException {
        Site site = new Site(lab);
        for (Layout layout : Layout.values()) {
            lab.announce("protection, " + layout + ", filling two vaults");
            Path plain = site.newVault(Subject.CLOISTER);
            Path guarded = site.newVault(Subject.CLOISTER);
            Tasks.together(List.of(() -> fill(site, plain, layout), () -> fill(site, guarded, layout)));
            Figure protecting = Figure.of(Stopwatch.seconds(() -> site.protect(guarded)));
            table.add("protect", Subject.PROTECTED.toString(), setting(layout), Unit.SECONDS, protecting);

            lab.announce("protection, " + layout + ", requests");
            try (Daemon plainServer = site.serve(plain);
                    Daemon guardedServer = site.serve(guarded);
                    Client without = new Client(plainServer, site.credential());
                    Client with = new Client(guardedServer, site.credential())) {
                sample(layout, without, with);
            }
            judge(layout);
            Disk.deleteTree(plain);
            Disk.deleteTree(guarded);
        }
        table.add(plot.draw("serve-protection"));
    }

    private void fill(Site site, Path folder, Layout layout) throws IOException {
        try (OpenVault vault = site.open(folder)) {
            for (int number = 0; number < plan.files(); number++) {
                Path file = vault.fileSystem().getPath(layout.pathOf(number, plan.files()));
                Files.createDirectories(Disk.parentOf(file));
                Files.write(file, content(number));
                Stopwatch.requireUninterrupted();
            }
        }
    }

    private void sample(Layout layout, Client without, Client with) throws IOException {
        Request write = (client, path, content) -> Client.succeeded(client.put(path, content));
        Map<Subject, Stopwatch.Work> reads = atRandom(Client::check, layout, without, with);
        Map<Subject, Stopwatch.Work> writes = atRandom(write, layout, without, with);
        Stopwatch.inTurns(WARMING * READS_A_ROUND * plan.rounds(), reads);
        add(READ, layout, Stopwatch.inTurns(READS_A_ROUND * plan.rounds(), reads));
        Stopwatch.inTurns(WRITES_A_ROUND * plan.rounds(), writes);
        add(WRITE, layout, Stopwatch.inTurns(WRITES_A_ROUND * plan.rounds(), writes));
    }

    /** Both servers are asked for the same files. Most of those that are timed are new to them. */
    private Map<Subject, Stopwatch.Work> atRandom(Request request, Layout layout, Client without, Client with) {
        Map<Subject, Stopwatch.Work> steps = new EnumMap<>(Subject.class);
        Map.of(Subject.CLOISTER, without, Subject.PROTECTED, with).forEach((subject, client) -> {
            Random random = new Random(plan.seed());
            steps.put(subject, () -> {
                int number = random.nextInt(plan.files());
                request.send(client, layout.pathOf(number, plan.files()), content(number));
            });
        });
        return steps;
    }

    /** The plot has no whiskers, since one slow request in hundreds would dwarf its bars. */
    private void add(String measure, Layout layout, Map<Subject, Figure> figures) {
        figures.forEach((subject, figure) -> {
            table.add(measure, subject.toString(), setting(layout), Unit.SECONDS, figure);
            plot.add(measure + ", " + layout, subject.toString(), Figure.of(figure.median()));
        });
    }

    private void judge(Layout layout) {
        String setting = setting(layout);
        Figure without = table.figure(READ, Subject.CLOISTER.toString(), setting);
        Figure with = table.figure(READ, Subject.PROTECTED.toString(), setting);
        table.add(Target.atMost(
                "what protection adds to a read, " + setting,
                Unit.SECONDS,
                MOST_ADDED_SECONDS,
                with == null || without == null ? null : Figure.of(Math.max(0, with.median() - without.median()))));
    }

    private byte[] content(int number) {
        byte[] content = new byte[FILE_BYTES];
        new SplittableRandom(plan.seed() + number).nextBytes(content);
        return content;
    }

    private String setting(Layout layout) {
        return layout + " files=" + plan.files();
    }
}
