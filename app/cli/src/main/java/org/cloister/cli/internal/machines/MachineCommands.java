package org.cloister.cli.internal.machines;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Node;
import picocli.CommandLine.Command;

/** The commands on monitors and nodes, in the order of the help. */
public final class MachineCommands {
    @Command(
            description = "Give keys to machines that prove their state, or seal data for them.",
            footer = {"  cloister monitor serve --tpm device:/dev/tpmrm0", "  cloister monitor list"})
    static final class MonitorGroup {}

    @Command(
            description = "Prove this machine's state to a monitor, and unseal what is meant for it.",
            footer = "  cloister node init --tpm device:/dev/tpmrm0 -o web1.machine")
    static final class NodeGroup {}

    public static final List<Node> ALL = List.of(
            node(
                    "monitor",
                    MonitorGroup.class,
                    node(
                            "certify",
                            CertifyCommand.class,
                            node("node", CertifyCommand.OfNode.class),
                            node("software", CertifyCommand.OfSoftware.class),
                            node("monitor", CertifyCommand.OfMonitor.class)),
                    node("withdraw", MonitorWithdrawCommand.class),
                    node("list", MonitorListCommand.class),
                    node("serve", MonitorServeCommand.class),
                    node("attest", MonitorAttestCommand.class),
                    node("seal", MonitorSealCommand.class)),
            node(
                    "node",
                    NodeGroup.class,
                    node("init", NodeInitCommand.class),
                    node("attest", NodeAttestCommand.class),
                    node("unseal", NodeUnsealCommand.class)));

    private MachineCommands() {}
}
