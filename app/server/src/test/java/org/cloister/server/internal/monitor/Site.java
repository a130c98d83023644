package org.cloister.server.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cloister.crypto.Engine;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.stream.SealedStream;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.vault.internal.tpm.SoftwareTpm;
import org.cloister.vault.internal.usecase.Machines;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Tpm;
import org.cloister.vault.internal.usecase.Workspace;

/** A team with a running monitor, a certified node and a customer. Each machine has a swtpm of its own. */
final class Site implements AutoCloseable {
    static final int BOOT_PCR = 4;
    static final String SECRET = "for certified machines";

    /** A machine that has booted software number 1. */
    record Host(SoftwareTpm chip, Tpm tpm, Machine machine) {}

    final Story story;
    final Host host;
    final Host node;
    final Workspace stranger;
    final Engine engine;
    final MonitorLink link;
    final List<String> log = new CopyOnWriteArrayList<>();

    private final List<AutoCloseable> opened = new ArrayList<>();

    Site(Path root, Story.Setup setup) throws Exception {
        story = new Story(root, setup);
        opened.add(story);
        try {
            host = boot("host");
            node = boot("node");
            stranger = story.person("customer", TestEngines.USUAL).workspace;
            engine = stranger.engine();
            auditor().certifyMonitor("main", host.machine(), Duration.ofDays(30));
            auditor().certifyNode("web1", node.machine().key(), Attributes.parse("zone=eu"));
            auditor().certifySoftware("image-7", node.machine().pcrs(), Attributes.parse("hardened, version=7"));
            link = serve(story.view(), host.tpm());
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    Host boot(String name) throws IOException {
        SoftwareTpm chip = SoftwareTpm.start(story.root.resolve("tpm-" + name));
        opened.add(chip);
        chip.extend(BOOT_PCR, 1);
        Tpm tpm = Tpm.at(chip.tcti());
        return new Host(chip, tpm, tpm.describe(Selection.parse("0,4,7,9")));
    }

    MonitorLink serve(TeamView team, Quoter quoter) throws IOException {
        Monitor monitor = Monitor.start(
                team,
                new Monitor.Options(new InetSocketAddress("127.0.0.1", 0), quoter, Monitor.LARGEST_BATCH, log::add));
        opened.add(monitor);
        return MonitorLink.to(monitor.uri().toString(), team.code());
    }

    Machines auditor() throws IOException {
        return story.auditor.workspace.teams().select(null).machines();
    }

    Customer customer() {
        return new Customer(stranger, link, true);
    }

    NodeClient client(Host machine) {
        return new NodeClient(link, machine.tpm(), engine);
    }

    /** As a customer would. */
    byte[] seal(String policy) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SealedStream.seal(
                engine,
                customer().attest().epoch(),
                Policy.parse(policy),
                new ByteArrayInputStream(SECRET.getBytes(UTF_8)),
                out);
        return out.toByteArray();
    }

    static String unseal(NodeClient client, byte[] sealed) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        client.unseal(new ByteArrayInputStream(sealed), out);
        return out.toString(UTF_8);
    }

    @Override
    public void close() throws IOException {
        for (AutoCloseable each : opened.reversed()) {
            try {
                each.close();
            } catch (Exception e) {
                throw new IOException(e);
            }
        }
    }
}
