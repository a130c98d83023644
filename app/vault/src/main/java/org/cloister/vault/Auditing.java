package org.cloister.vault;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.team.Address;
import org.cloister.team.Applicant;
import org.cloister.team.GroupChange;
import org.cloister.team.GroupSync;
import org.cloister.team.internal.Auditor;
import org.cloister.team.internal.KnownTeam;

/** A separate auditor's approvals. They wait in the team's folder for {@link Administration#issue}. */
final class Auditing implements Admission {
    private interface Task<T> {
        T run(Auditor auditor) throws IOException;
    }

    private final Workspace workspace;
    private final KnownTeam known;

    Auditing(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
    }

    @Override
    public boolean awaitsIssue() {
        return true;
    }

    @Override
    public List<Applicant> approve(Collection<Applicant> applicants) throws IOException {
        return run(auditor -> auditor.approve(applicants));
    }

    @Override
    public GroupChange createGroup(String name, Collection<Address> members) throws IOException {
        return run(auditor -> auditor.createGroup(name, members));
    }

    @Override
    public GroupChange addToGroup(String name, Collection<Address> people) throws IOException {
        return run(auditor -> auditor.add(name, people));
    }

    @Override
    public GroupSync syncGroup(String name, Collection<Address> list) throws IOException {
        return run(auditor -> auditor.sync(name, list, Administration.askingIfDrastic(workspace.user())));
    }

    private <T> T run(Task<T> task) throws IOException {
        Engine engine = workspace.engine();
        try (Key auditorKey = workspace.keys().auditorKey(engine)) {
            return task.run(new Auditor(known, engine, auditorKey, workspace.clock()));
        }
    }
}
