package org.cloister.cli.internal.machines;

import java.io.IOException;
import org.cloister.cli.internal.sealing.Streams;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.internal.model.Policy;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "As a customer, attest a monitor and seal data to the key that it proves.",
            "It takes no profile and no team folder."
        },
        footer = {
            "  cloister monitor seal --monitor http://127.0.0.1:8470 --team-code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W \\",
            "      --policy 'zone=eu and version>=7' -o job.sealed job.tar"
        })
final class MonitorSealCommand implements Action {
    @Option(names = "--policy", required = true, paramLabel = "EXPR", description = "What a reader must be.")
    String policy;

    @Mixin
    CustomerOptions customer = new CustomerOptions();

    @Mixin
    Streams streams = new Streams();

    @Override
    public Report run(Session session) throws IOException {
        Policy parsed = Policy.parse(policy);
        Json json = streams.seal(
                session,
                (in, out) -> session.workspace()
                        .sealing()
                        .sealToEpoch(customer.attest(session).epoch(), parsed, in, out));
        return new Report(json.with("policy", parsed));
    }
}
