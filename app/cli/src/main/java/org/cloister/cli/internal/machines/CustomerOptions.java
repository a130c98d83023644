package org.cloister.cli.internal.machines;

import java.io.IOException;
import org.cloister.cli.internal.shell.Session;
import org.cloister.server.internal.monitor.AttestedMonitor;
import org.cloister.server.internal.monitor.Customer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a customer needs in order to attest a monitor. */
final class CustomerOptions {
    @Mixin
    LinkOptions monitor = new LinkOptions();

    @Option(names = "--allow-unprotected", description = "Accept a team whose authority is not in an SGX enclave.")
    boolean allowUnprotected;

    AttestedMonitor attest(Session session) throws IOException {
        AttestedMonitor attested = new Customer(session.workspace(), monitor.link(), allowUnprotected).attest();
        if (!attested.isProtected()) {
            session.output().note(MachineReports.UNPROTECTED);
        }
        return attested;
    }
}
