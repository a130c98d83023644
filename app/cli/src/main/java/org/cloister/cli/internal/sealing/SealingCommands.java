package org.cloister.cli.internal.sealing;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Node;
import org.cloister.cli.internal.shell.Report;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.vault.internal.usecase.Sealing;

/** The commands on sealed files and pipes, in the order of the help. */
public final class SealingCommands {
    public static final List<Node> ALL = List.of(node("seal", SealCommand.class), node("unseal", UnsealCommand.class));

    private SealingCommands() {}

    /** It has no lines, since standard output may hold the data. */
    static Report report(Json streams, Sealing.Label label) {
        return new Report(streams.with("team", label.team())
                .with("epoch", label.epoch())
                .with("policy", label.terms() instanceof Policy policy ? policy.toString() : null)
                .with("attributes", label.terms() instanceof Attributes attributes ? attributes.each() : null));
    }
}
