package org.cloister.cli.internal.machines;

import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.CloisterException;
import org.cloister.server.internal.monitor.NodeClient;
import org.cloister.vault.internal.usecase.Tpm;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a node needs in order to be attested. */
final class NodeOptions {
    static final String TPM = "This machine's TPM, such as device:/dev/tpmrm0.";

    @Option(names = "--tpm", required = true, paramLabel = "TCTI", description = TPM)
    String tcti;

    @Mixin
    LinkOptions monitor = new LinkOptions();

    NodeClient client(Session session) throws CloisterException {
        return new NodeClient(monitor.link(), Tpm.at(tcti), session.workspace().engine());
    }
}
