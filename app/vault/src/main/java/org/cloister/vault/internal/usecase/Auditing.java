package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.GroupSync;

/** A separate auditor's approvals. They wait in the team's folder for {@link Administration#issue}. */
final class Auditing implements Admission {
    private final Roles roles;
    private final User user;

    Auditing(Workspace workspace, KnownTeam known) {
        this.roles = new Roles(workspace, known);
        this.user = workspace.user();
    }

    @Override
    public boolean awaitsIssue() {
        return true;
    }

    @Override
    public List<Applicant> approve(Collection<Applicant> applicants) throws IOException {
        return roles.asAuditor(auditor -> auditor.approve(applicants));
    }

    @Override
    public GroupChange createGroup(String name, Collection<Address> members) throws IOException {
        return roles.asAuditor(auditor -> auditor.createGroup(name, members));
    }

    @Override
    public GroupChange addToGroup(String name, Collection<Address> people) throws IOException {
        return roles.asAuditor(auditor -> auditor.add(name, people));
    }

    @Override
    public GroupSync syncGroup(String name, Collection<Address> list) throws IOException {
        return roles.asAuditor(auditor -> auditor.sync(name, list, Administration.askingIfDrastic(user)));
    }

    @Override
    public GrantChange grant(Address address, Terms terms) throws IOException {
        return roles.asAuditor(auditor -> auditor.grant(address, terms));
    }
}
