package org.cloister.cli.internal.machines;

import java.io.IOException;
import org.cloister.cli.internal.sealing.Streams;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Prove this machine's state to a monitor, and unseal data with the key that it gets.",
            "The key is not stored: each run is attested anew."
        },
        footer = {
            "  cloister node unseal --tpm device:/dev/tpmrm0 --monitor http://127.0.0.1:8470 \\",
            "      --team-code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W -o job.tar job.sealed"
        })
final class NodeUnsealCommand implements Action {
    @Mixin
    NodeOptions node = new NodeOptions();

    @Mixin
    Streams streams = new Streams();

    @Override
    public Report run(Session session) throws IOException {
        return new Report(streams.unseal(session, node.client(session)::unseal));
    }
}
