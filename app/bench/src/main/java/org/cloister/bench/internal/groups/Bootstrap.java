package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Unit;
import org.cloister.team.internal.model.Applicant;
import org.cloister.vault.internal.usecase.TeamView;

/** What comes before any group: setting up a team, and extracting user keys for the devices that it approves. */
final class Bootstrap {
    private static final int RUNS = 3;
    private static final int DEVICES = 20;

    private Bootstrap() {}

    static List<Row> measure(Lab lab) throws IOException {
        Stopwatch setUp = new Stopwatch();
        List<TeamView> teams = new ArrayList<>();
        List<Double> rates = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            setUp.time(() -> teams.add(lab.newTeam()));
            rates.add(DEVICES / secondsToApprove(lab, teams.getLast()));
        }
        String subject = Scheme.ADAPTIVE.subject();
        return List.of(
                new Row("setup", subject, "", Unit.SECONDS, setUp.figure()),
                new Row("extract", subject, "devices=" + DEVICES, Unit.PER_SECOND, Figure.of(rates)));
    }

    private static double secondsToApprove(Lab lab, TeamView team) throws IOException {
        People people = new People(lab.settings().seed());
        List<Applicant> applicants = new ArrayList<>();
        for (int number = 0; number < DEVICES; number++) {
            applicants.add(new Probe(lab, team, people.number(number)).applicant());
        }
        return Stopwatch.seconds(() -> team.administer().approve(applicants));
    }
}
