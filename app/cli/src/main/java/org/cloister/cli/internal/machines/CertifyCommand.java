package org.cloister.cli.internal.machines;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The three kinds of certificate, each a subcommand. */
@Command(
        description = "As the auditor, say which machines and software have which attributes.",
        footer = {
            "  cloister monitor certify node web1 zone=eu \\",
            "      --from web1.machine --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"
        })
final class CertifyCommand {
    private static final String NAME = "What to call the certificate.";
    private static final String ATTRIBUTES = "Each is name, name=text or name=number.";

    @Command(
            description = "Give attributes to the machine that has one TPM.",
            footer = {
                "  cloister monitor certify node web1 zone=eu \\",
                "      --from web1.machine --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"
            })
    static final class OfNode implements Action {
        @Parameters(index = "0", paramLabel = "NAME", description = NAME)
        String name;

        @Parameters(index = "1..*", arity = "1..*", paramLabel = "ATTR", description = ATTRIBUTES)
        List<String> attributes;

        @Mixin
        DescriptionOptions description = new DescriptionOptions();

        @Override
        public Report run(Session session) throws IOException {
            Attributes given = parse(attributes);
            Machine machine = description.read(session);
            return report(session.team().machines().certifyNode(name, machine.key(), given));
        }
    }

    @Command(
            description = {
                "Give attributes to every certified node whose PCRs have certain values.",
                "Take the values from a machine that you trust, or give them with --pcr."
            },
            footer = {
                "  cloister monitor certify software image-7 os=hardened version=7 \\",
                "      --from web1.machine --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"
            })
    static final class OfSoftware implements Action {
        @Parameters(index = "0", paramLabel = "NAME", description = NAME)
        String name;

        @Parameters(index = "1..*", arity = "1..*", paramLabel = "ATTR", description = ATTRIBUTES)
        List<String> attributes;

        @Mixin
        DescriptionOptions description = new DescriptionOptions();

        @Option(names = "--pcr", paramLabel = "N=HEX", description = "A SHA-256 value, in place of --from. Repeatable.")
        List<String> values = new ArrayList<>();

        @Override
        public Report run(Session session) throws IOException {
            Attributes given = parse(attributes);
            if (description.isGiven() && !values.isEmpty()) {
                throw CloisterException.invalidInput("Give either --from and --code, or --pcr.");
            }
            Pcrs pcrs = values.isEmpty() ? description.read(session).pcrs() : Pcrs.parse(values);
            return report(session.team().machines().certifySoftware(name, pcrs, given))
                    .noteIf(pcrs.proveNothing(), MachineReports.PROVES_NOTHING);
        }
    }

    @Command(
            description = "Let customers trust one machine as a monitor, while its PCRs stay as they are.",
            footer = {
                "  cloister monitor certify monitor main \\",
                "      --from main.machine --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"
            })
    static final class OfMonitor implements Action {
        private static final int MAX_DAYS = 3650;

        @Parameters(index = "0", paramLabel = "NAME", description = NAME)
        String name;

        @Mixin
        DescriptionOptions description = new DescriptionOptions();

        @Option(
                names = "--days",
                paramLabel = "N",
                description = "How long it lasts: customers cannot see a withdrawal. Default: 90.")
        Integer days = 90;

        @Override
        public Report run(Session session) throws IOException {
            if (days < 1 || days > MAX_DAYS) {
                throw CloisterException.invalidInput("--days takes a number from 1 to " + MAX_DAYS + ".");
            }
            Machine machine = description.read(session);
            return report(session.team().machines().certifyMonitor(name, machine, Duration.ofDays(days)))
                    .noteIf(machine.pcrs().proveNothing(), MachineReports.PROVES_NOTHING);
        }
    }

    private static Attributes parse(List<String> attributes) throws CloisterException {
        return Attributes.parse(String.join(", ", attributes));
    }

    private static Report report(Certified certified) {
        return new Report(MachineReports.toJson(certified))
                .line("Certified " + MachineReports.describe(certified) + ".");
    }
}
