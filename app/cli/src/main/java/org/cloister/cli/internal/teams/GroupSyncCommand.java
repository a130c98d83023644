package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.lists.MemberList;
import org.cloister.vault.internal.usecase.Admission;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Make a group match a list: add who is missing, and remove who is not on it.",
            "It asks before it removes more than a fifth of the group."
        },
        footer = {
            "  cloister group sync finance --from export.csv --dry-run",
            "  cloister group sync finance --from export.csv"
        })
final class GroupSyncCommand implements Action {
    @Parameters(paramLabel = "NAME", description = "The group.")
    String name;

    @Option(
            names = "--from",
            required = true,
            paramLabel = "FILE",
            description = "Everyone who is to be in it; - is standard input.")
    Path from;

    @Option(names = "--dry-run", description = "List who would be added (+) and removed (-), and change nothing.")
    boolean dryRun;

    @Override
    public Report run(Session session) throws IOException {
        MemberList list = session.readFrom(from, MemberList::read);
        list.notes().forEach(session.output()::note);
        if (dryRun) {
            return preview(session.team().preview().sync(name, list.addresses()));
        }
        Admission admission = session.admission();
        GroupSync done = admission.syncGroup(name, list.addresses());
        boolean changes = !done.added().isEmpty() || !done.removed().isEmpty();
        boolean waits = changes && admission.awaitsIssue();
        Report report = new Report(toJson(done).with("awaitsIssue", waits));
        if (waits) {
            return report.line("Approved adding " + who(done.added()) + " and removing " + who(done.removed()) + ". "
                            + done.group() + " will have " + Text.count(done.size(), "member") + ".")
                    .note(ApprovalReports.NEXT_STEP);
        }
        return report.line("Added " + who(done.added()) + " and removed " + who(done.removed()) + ". " + done.group()
                        + " has " + Text.count(done.size(), "member") + ".")
                .noteIf(!done.removed().isEmpty(), Text.AFTER_REMOVAL)
                .noteIf(
                        !done.unapproved().isEmpty(),
                        "Not added, as this is a two-person team: " + who(done.unapproved())
                                + ". Ask its auditor to run this same command, then run `cloister team issue`.");
    }

    private Report preview(GroupSync plan) {
        Report report = new Report(toJson(plan).with("awaitsIssue", false));
        plan.added().forEach(person -> report.line("+ " + person));
        plan.removed().forEach(person -> report.line("- " + person));
        return report.note("Would add " + Text.count(plan.added().size(), "person", "people") + " and remove "
                        + Text.count(plan.removed().size(), "person", "people") + ", leaving " + plan.group() + " with "
                        + Text.count(plan.size(), "member") + ". Nothing was changed.")
                .noteIf(
                        plan.isDrastic(),
                        "That removes more than a fifth of the group, so it will ask first, or need --yes.");
    }

    private Json toJson(GroupSync sync) {
        return new Json()
                .with("group", sync.group())
                .with("dryRun", dryRun)
                .with("added", sync.added())
                .with("removed", sync.removed())
                .with("unapproved", sync.unapproved())
                .with("members", sync.size());
    }

    private static String who(List<Address> people) {
        return people.isEmpty() ? "nobody" : Text.people(people);
    }
}
