package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.lists.ApplicantReader;
import org.cloister.vault.internal.usecase.Admission;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Enrol devices whose codes their people have told you.",
            "If one code does not match, nobody is enrolled.",
            "A separate auditor's approval waits for `team issue`."
        },
        footer = {
            "  cloister team approve a@example.org --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W",
            "  cloister team approve --from codes.txt"
        })
final class TeamApproveCommand implements Action {
    @Parameters(arity = "0..1", paramLabel = "EMAIL", description = "Who asked to join.")
    @Nullable
    String address;

    @Option(names = "--code", paramLabel = "CODE", description = "The code that `team join` showed them.")
    @Nullable
    Code code;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Instead, an address and a code on each line; - is standard input.")
    @Nullable
    Path from;

    @Override
    public Report run(Session session) throws IOException {
        List<Applicant> applicants = applicants(session);
        Admission admission = session.admission();
        List<Applicant> approved = admission.approve(applicants);
        List<Address> enrolled = approved.stream().map(Applicant::address).toList();
        Set<Applicant> fresh = Set.copyOf(approved);
        List<Address> known = applicants.stream()
                .filter(applicant -> !fresh.contains(applicant))
                .map(Applicant::address)
                .toList();
        boolean waits = admission.awaitsIssue() && !enrolled.isEmpty();
        return new Report(new Json()
                        .with("enrolled", enrolled)
                        .with("alreadyEnrolled", known)
                        .with("awaitsIssue", waits))
                .noteIf(waits, ApprovalReports.NEXT_STEP)
                .line((admission.awaitsIssue() ? "Approved " : "Enrolled ")
                        + Text.count(enrolled.size(), "device")
                        + (enrolled.isEmpty()
                                ? ""
                                : " of "
                                        + Text.people(
                                                enrolled.stream().distinct().toList()))
                        + (known.isEmpty()
                                ? "."
                                : "; " + Text.count(known.size(), "was", "were") + " already enrolled."))
                .noteIf(
                        !enrolled.isEmpty() && !waits,
                        "They can now open the vaults of their groups. To add them to one: cloister group add NAME EMAIL");
    }

    private List<Applicant> applicants(Session session) throws IOException {
        if (from == null && address != null && code != null) {
            return List.of(new Applicant(Address.parse(address), code));
        } else if (from != null && address == null && code == null) {
            return session.readFrom(from, ApplicantReader::read);
        }
        throw CloisterException.invalidInput("Give either an address with --code CODE, or --from FILE.");
    }
}
