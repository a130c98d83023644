package org.cloister.bench.internal.policy;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.cloister.bench.internal.BarPlot;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.Unattended;
import org.cloister.bench.internal.Unit;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.server.internal.monitor.Customer;
import org.cloister.server.internal.monitor.Monitor;
import org.cloister.server.internal.monitor.MonitorLink;
import org.cloister.server.internal.monitor.NodeClient;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Workspace;
import org.jspecify.annotations.Nullable;

/** Excalibur's two experiments on its monitor, over loopback. An answer counts once its client has verified it. */
final class MonitorRates {
    private static final Duration PAPERS_QUOTE = Duration.ofMillis(820);
    private static final double PAPERS_KEYS = 633;
    private static final int CUSTOMERS = 200;
    /** Java keeps five connections to a host alive, and more nodes would measure the opening of new ones. */
    private static final int NODES = 5;

    private static final int ATTRIBUTES = 10;

    private interface Client {
        void ask() throws IOException;
    }

    private final Workspace workspace;
    private final Workspace stranger;
    private final TeamView team;
    private final int samples;
    private final Pcrs pcrs = Pcrs.parse(List.of("4=" + Id.random(), "7=" + Id.random()));

    private MonitorRates(Workspace workspace, Workspace stranger, TeamView team, int samples) throws IOException {
        this.workspace = workspace;
        this.stranger = stranger;
        this.team = team;
        this.samples = samples;
    }

    static Results measure(Settings settings) throws IOException {
        try (Scratch scratch = new Scratch(settings.dir());
                Workspace workspace = workspace(scratch, "monitor", settings);
                Workspace stranger = workspace(scratch, "customer", settings)) {
            if (Schemes.of(workspace.engine()).authority().isEmpty()) {
                return new Results(List.of(), List.of(), List.of(), List.of("The jvm engine cannot run a monitor."));
            }
            TeamView team = workspace.teams().create(scratch.path("team"), "Bench", null, true);
            return new MonitorRates(workspace, stranger, team, settings.full() ? 9 : 3).results(settings);
        }
    }

    private Results results(Settings settings) throws IOException {
        Quoter slow = new SoftwareQuoter(pcrs, PAPERS_QUOTE);
        team.machines().certifyMonitor("monitor", new Machine(slow.key(), pcrs), Duration.ofDays(1));
        settings.progress().accept("monitor: attestations");
        Figure single = attestations(slow, 1);
        Figure batched = attestations(slow, Monitor.LARGEST_BATCH);
        settings.progress().accept("monitor: keys");
        Figure keys = cachedKeys();
        String crowd = "clients=" + CUSTOMERS + " quote=0.82s";
        return new Results(
                List.of(
                        new Row("attest monitor", "one by one", crowd, Unit.PER_SECOND, single),
                        new Row("attest monitor", "batched", crowd, Unit.PER_SECOND, batched),
                        new Row(
                                "cached keys",
                                "monitor",
                                "nodes=" + NODES + " attributes=" + ATTRIBUTES,
                                Unit.PER_SECOND,
                                keys)),
                List.of(
                        Target.atLeast("monitor attestations, batched over not", Unit.TIMES, 50, batched.over(single)),
                        Target.atLeast("cached keys, beside Excalibur's", Unit.PER_SECOND, PAPERS_KEYS, keys)),
                List.of(new BarPlot("The monitor's rates", Unit.PER_SECOND)
                        .add("attestations, " + CUSTOMERS + " clients", "one by one", single)
                        .add("attestations, " + CUSTOMERS + " clients", "batched", batched)
                        .add("cached keys", "Cloister", keys)
                        .add("cached keys", "Excalibur, as published", Figure.of(PAPERS_KEYS))
                        .draw("policy-monitor")),
                List.of("The monitor's clients run in its process and on its cores, and quotes are signed in software."
                        + " Excalibur's monitor had eight cores to itself."));
    }

    private Figure attestations(Quoter quoter, int largestBatch) throws IOException {
        Monitor monitor = start(quoter, largestBatch);
        Customer customer = new Customer(stranger, linkTo(monitor), true);
        List<Client> clients = new ArrayList<>();
        IntStream.range(0, CUSTOMERS).forEach(_ -> clients.add(customer::attest));
        // Answers come in bursts, and batches take turns at being large and small: so a sample is two whole quotes.
        return rate(monitor, clients, PAPERS_QUOTE.multipliedBy(5).dividedBy(2), PAPERS_QUOTE.multipliedBy(2));
    }

    private Figure cachedKeys() throws IOException {
        String flags = IntStream.range(1, ATTRIBUTES).mapToObj(i -> "a" + i).collect(joining(","));
        team.machines().certifySoftware("software", pcrs, Attributes.parse(flags));
        List<Quoter> nodes = new ArrayList<>();
        for (int i = 0; i < NODES; i++) {
            nodes.add(new SoftwareQuoter(pcrs, Duration.ZERO));
            team.machines().certifyNode("node" + i, nodes.getLast().key(), Attributes.parse("zone=eu"));
        }
        Monitor monitor = start(null, 1);
        List<Client> clients = new ArrayList<>();
        for (Quoter quoter : nodes) {
            NodeClient node = new NodeClient(linkTo(monitor), quoter, workspace.engine());
            clients.add(() -> node.attest().close());
        }
        return rate(monitor, clients, Duration.ofSeconds(5), Duration.ofSeconds(1));
    }

    /** Has each client ask again as soon as it is answered. It stops the monitor, which frees those who still wait. */
    private Figure rate(Monitor monitor, List<Client> clients, Duration warmUp, Duration sample) throws IOException {
        LongAdder answers = new LongAdder();
        AtomicBoolean isOver = new AtomicBoolean();
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        List<Double> rates = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool();
                monitor) {
            for (Client client : clients) {
                threads.execute(() -> {
                    try {
                        while (!isOver.get()) {
                            client.ask();
                            answers.increment();
                        }
                    } catch (IOException | RuntimeException e) {
                        if (!isOver.get()) {
                            failure.set(e);
                        }
                    }
                });
            }
            try {
                Thread.sleep(warmUp);
                for (int i = 0; i < samples; i++) {
                    long before = answers.sum();
                    long start = System.nanoTime();
                    Thread.sleep(sample);
                    rates.add((answers.sum() - before) * 1e9 / (System.nanoTime() - start));
                }
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            } finally {
                isOver.set(true);
            }
        }
        Exception failed = failure.get();
        if (failed != null || rates.contains(0.0)) {
            throw new IOException("The monitor did not answer: " + (failed == null ? "it stalled" : failed), failed);
        }
        return Figure.of(rates);
    }

    private Monitor start(@Nullable Quoter quoter, int largestBatch) throws IOException {
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return Monitor.start(team, new Monitor.Options(loopback, quoter, largestBatch, _ -> {}));
    }

    private MonitorLink linkTo(Monitor monitor) throws IOException {
        return MonitorLink.to(monitor.uri().toString(), team.code());
    }

    private static Workspace workspace(Scratch scratch, String name, Settings settings) {
        return new Workspace(
                scratch.path(name),
                settings.engine(),
                new Unattended(Id.random().toString()),
                InstantSource.system());
    }
}
