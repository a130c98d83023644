package org.cloister.cli.internal.machines;

import java.util.HexFormat;
import java.util.List;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.server.internal.monitor.AttestedMonitor;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Pcrs;

/** Certificates and attestations, for people and for scripts. */
final class MachineReports {
    static final String PROVES_NOTHING = "Any software could show these PCRs: each is resettable, or nothing has been"
            + " measured into it. Choose PCRs that this machine's firmware and boot loader extend.";
    static final String UNPROTECTED =
            "The team is unprotected: its administrators can extract its keys, and open whatever is sealed for it.";

    private MachineReports() {}

    static Json toJson(Certified certified) {
        Json json = new Json().with("name", certified.name()).with("kind", kindOf(certified));
        return switch (certified) {
            case Certified.Node node ->
                json.with("key", node.key())
                        .with("attributes", node.attributes().each());
            case Certified.Software software ->
                json.with("pcrs", toJson(software.pcrs()))
                        .with("attributes", software.attributes().each());
            case Certified.Monitor monitor ->
                json.with("key", monitor.machine().key())
                        .with("pcrs", toJson(monitor.machine().pcrs()))
                        .with("expires", monitor.expires());
        };
    }

    static Json toJson(Pcrs pcrs) {
        Json json = new Json();
        pcrs.each().forEach((index, value) -> json.with(index.toString(), value));
        return json;
    }

    static Json toJson(AttestedMonitor monitor) {
        return new Json()
                .with("team", monitor.team())
                .with("protected", monitor.isProtected())
                .with("epoch", idOf(monitor.epoch()))
                .with("certificate", toJson(monitor.certificate()))
                .with("batch", monitor.batch());
    }

    static String idOf(AttributeEpoch epoch) {
        return HexFormat.of().formatHex(epoch.id());
    }

    static List<String> row(Certified certified) {
        return List.of(kindOf(certified), certified.name(), detailsOf(certified));
    }

    static String describe(Certified certified) {
        return "the " + kindOf(certified) + " " + certified.name() + ": " + detailsOf(certified);
    }

    private static String kindOf(Certified certified) {
        return switch (certified) {
            case Certified.Node _ -> "node";
            case Certified.Software _ -> "software";
            case Certified.Monitor _ -> "monitor";
        };
    }

    private static String detailsOf(Certified certified) {
        return switch (certified) {
            case Certified.Node node -> node.attributes().toString();
            case Certified.Software software ->
                software.attributes() + " (PCRs " + software.pcrs().selection() + ")";
            case Certified.Monitor monitor ->
                "until " + Text.time(monitor.expires()) + " (PCRs "
                        + monitor.machine().pcrs().selection() + ")";
        };
    }
}
