package org.cloister.cli.internal.machines;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.vault.internal.usecase.Tpm;
import org.cloister.vault.internal.usecase.files.OutputFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Describe this machine for the auditor: its attestation key, which is made if need be, and its PCRs.",
            "A monitor's host does so too."
        },
        footer = "  cloister node init --tpm device:/dev/tpmrm0 -o web1.machine")
final class NodeInitCommand implements Action {
    @Option(names = "--tpm", required = true, paramLabel = "TCTI", description = NodeOptions.TPM)
    String tcti;

    @Option(names = "--pcrs", paramLabel = "N,...", description = "Those that tell its software. Default: 0,2,4,7.")
    String pcrs = "0,2,4,7";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Where the description goes. It holds no secret.")
    Path output;

    @Override
    public Report run(Session session) throws IOException {
        Machine machine = Tpm.at(tcti).describe(Selection.parse(pcrs));
        OutputFile.write(output, false, out -> out.write(machine.bytes()));
        return new Report(new Json()
                        .with("output", output)
                        .with("code", machine.code())
                        .with("key", machine.key())
                        .with("pcrs", MachineReports.toJson(machine.pcrs())))
                .line("Wrote " + output + ". Send it to the team's auditor, and tell them this code another way:")
                .line("  " + machine.code())
                .noteIf(machine.pcrs().proveNothing(), MachineReports.PROVES_NOTHING);
    }
}
