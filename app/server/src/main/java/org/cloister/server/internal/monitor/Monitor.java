package org.cloister.server.internal.monitor;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.vault.internal.usecase.Machines;
import org.cloister.vault.internal.usecase.TeamView;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP service on a team's authority. It gives keys to each {@link NodeClient} that proves a certified state, and
 * proves its own to each {@link Customer}. Whoever sits between them can neither read a key nor forge a proof, but sees
 * who asks and for which attributes. See {@code docs/monitor.md}.
 */
public final class Monitor implements Closeable {
    /** The most customers who share one quote, and the most who wait for one. */
    public static final int LARGEST_BATCH = 4096;

    /** More than there can be customers waiting, so that they leave room for nodes. */
    private static final int MAX_CONNECTIONS = 2 * LARGEST_BATCH;

    private static final Duration IDLE = Duration.ofSeconds(30);

    /**
     * How a monitor runs.
     *
     * @param address port 0 for any that is free
     * @param quoter the host's TPM; without one, only nodes are served
     * @param largestBatch 1 for no batching
     * @param log hears of each key that is given out, and of trouble, from any thread
     */
    public record Options(
            InetSocketAddress address, @Nullable Quoter quoter, int largestBatch, Consumer<String> log) {}

    private final ExecutorService requests = Executors.newVirtualThreadPerTaskExecutor();
    private final Machines.Post post;
    private final Server jetty;
    private final ServerConnector connector;
    private @Nullable Batcher<Id, MonitorProof> customers;

    private Monitor(Machines.Post post, InetSocketAddress address) {
        this.post = post;
        QueuedThreadPool threads = new QueuedThreadPool();
        threads.setVirtualThreadsExecutor(requests);
        jetty = new Server(threads);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(address.getHostString());
        connector.setPort(address.getPort());
        connector.setIdleTimeout(IDLE.toMillis());
        connector.setAcceptQueueSize(LARGEST_BATCH);
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, jetty));
    }

    /** Returns once it answers. The profile must administer the team, and its workspace must outlast the monitor. */
    public static Monitor start(TeamView team, Options options) throws IOException {
        Monitor monitor = new Monitor(team.machines().openPost(), options.address());
        try {
            monitor.serve(options);
            return monitor;
        } catch (IOException | RuntimeException e) {
            monitor.close();
            throw e;
        }
    }

    public URI uri() {
        String host = connector.getHost();
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + connector.getLocalPort());
    }

    @Override
    public void close() throws IOException {
        if (customers != null) {
            customers.close();
        }
        try {
            jetty.stop();
        } catch (Exception e) {
            throw new IOException("The monitor did not stop: " + e.getMessage(), e);
        } finally {
            connector.close();
            requests.close();
            post.keys().close();
        }
    }

    private void serve(Options options) throws IOException {
        Quoter quoter = options.quoter();
        if (quoter != null) {
            CustomerDesk desk = new CustomerDesk(post.lookout(), quoter);
            try {
                desk.prove(List.of(Id.random()));
            } catch (Refusal refusal) {
                options.log().accept("Customers will be turned away. " + refusal.getMessage());
            }
            customers = new Batcher<>(desk::prove, options.largestBatch(), LARGEST_BATCH);
        }
        jetty.setHandler(
                new Routes(new NodeDesk(post.lookout(), post.keys(), options.log()), customers, options.log()));
        try {
            jetty.start();
        } catch (Exception e) {
            throw new IOException(
                    "Cannot listen on " + connector.getHost() + ", port " + connector.getPort() + ": it is in use, not"
                            + " allowed, or not this machine's. Choose another with --listen.",
                    e);
        }
    }
}
