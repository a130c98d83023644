package org.cloister.bench.internal.serve;

import com.google.common.io.Closer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Noise;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unit;

/** One large file up and down, with curl. Servers take turns, and an upload counts until it is on the disk. */
final class TransfersPart {
    private static final String UP = "upload";
    private static final String DOWN = "download";
    private static final String PATH = "/large";

    /** What is still to do for an upload to be durable comes {@code afterwards}. */
    private record Contender(Subject subject, URI file, Stopwatch.Work afterwards) {}

    private final Lab lab;
    private final Plan plan;
    private final Table table;
    private final Noise noise;
    private final long size;

    TransfersPart(Lab lab, Plan plan, Table table) {
        this.lab = lab;
        this.plan = plan;
        this.table = table;
        this.noise = new Noise(plan.seed());
        this.size = plan.megabytes() * 1_000_000L;
    }

    void measure() throws IOException {
        Optional<Path> curl = Processes.find("curl");
        if (curl.isEmpty()) {
            table.note("curl is not installed, so no large transfer was measured.");
        } else {
            Site site = new Site(lab);
            try (Closer servers = Closer.create()) {
                race(new Curl(curl.get(), lab.processes(), site), start(site, servers));
            }
        }
        for (Subject subject : Subject.ours()) {
            judge(UP, subject, 1.5);
            judge(DOWN, subject, 2);
        }
    }

    private List<Contender> start(Site site, Closer servers) throws IOException {
        List<Contender> contenders = new ArrayList<>();
        Optional<Path> program = Processes.find("nginx");
        if (program.isPresent()) {
            Nginx nginx = new Nginx(lab.newPath("nginx"), site);
            URI file = servers.register(nginx.start(program.get())).uri(PATH);
            contenders.add(new Contender(Subject.NGINX, file, () -> Scratch.sync(nginx.files())));
        } else {
            table.note("nginx is not installed, so large transfers have no baseline.");
        }
        for (Subject subject : Subject.ours()) {
            URI file = servers.register(site.serve(site.newVault(subject))).uri(PATH);
            contenders.add(new Contender(subject, file, () -> {}));
        }
        return contenders;
    }

    private void race(Curl curl, List<Contender> contenders) throws IOException {
        Path source = lab.newPath("source");
        noise.create(source, 0, size, true);
        Map<String, Map<Subject, List<Double>>> samples = new LinkedHashMap<>();
        for (int round = 0; round <= plan.rounds(); round++) {
            for (Contender contender : contenders) {
                lab.announce("transfers, " + contender.subject + ", round " + round + " of " + plan.rounds());
                Map<String, Double> seconds = upAndDown(curl, contender, source);
                for (String way : round == 0 ? List.<String>of() : List.of(UP, DOWN)) {
                    samples.computeIfAbsent(way, _ -> new TreeMap<>())
                            .computeIfAbsent(contender.subject, _ -> new ArrayList<>())
                            .add(seconds.get(way));
                }
            }
        }
        Files.delete(source);

        BarPlot plot = new BarPlot(plan.megabytes() + " MB over mutual TLS, on loopback", Unit.SECONDS);
        samples.forEach((way, bySubject) -> bySubject.forEach((subject, seconds) -> {
            table.add(way, subject.toString(), setting(plan.megabytes()), Unit.SECONDS, Figure.of(seconds));
            plot.add(way, subject.toString(), Figure.of(seconds));
        }));
        table.add(plot.draw("serve-transfers"));
    }

    /** The download that is timed is dropped, since writing it would hide the servers. A second one is checked. */
    private Map<String, Double> upAndDown(Curl curl, Contender contender, Path source) throws IOException {
        double up =
                curl.run(contender.file, "--upload-file", source.toString()) + Stopwatch.seconds(contender.afterwards);
        double down = curl.run(contender.file);
        Path copy = lab.newPath("copy");
        curl.run(contender.file, "--output", copy.toString());
        noise.check(copy, 0, size);
        Files.delete(copy);
        curl.run(contender.file, "--request", "DELETE");
        return Map.of(UP, up, DOWN, down);
    }

    private void judge(String way, Subject subject, double goal) {
        String setting = setting(Plan.MEGABYTES);
        Figure ratio = Table.ratio(
                table.figure(way, subject.toString(), setting), table.figure(way, Subject.NGINX.toString(), setting));
        table.add(Target.atMost(
                "time to " + way + " " + Plan.MEGABYTES + " MB, " + subject + " against nginx",
                Unit.TIMES,
                goal,
                ratio));
    }

    private static String setting(int megabytes) {
        return "size=" + megabytes + "MB";
    }
}
