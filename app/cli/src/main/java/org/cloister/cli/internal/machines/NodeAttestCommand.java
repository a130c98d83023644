package org.cloister.cli.internal.machines;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.server.internal.monitor.NodeKey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Prove this machine's state to a monitor, and show the attributes that it gets.",
        footer = {
            "  cloister node attest --tpm device:/dev/tpmrm0 --monitor http://127.0.0.1:8470 \\",
            "      --team-code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"
        })
final class NodeAttestCommand implements Action {
    @Mixin
    NodeOptions node = new NodeOptions();

    @Override
    public Report run(Session session) throws IOException {
        try (NodeKey key = node.client(session).attest()) {
            return new Report(new Json()
                            .with("team", key.team())
                            .with("epoch", MachineReports.idOf(key.epoch()))
                            .with("attributes", key.attributes().each()))
                    .line("In " + key.team() + ", this node has: " + key.attributes());
        }
    }
}
