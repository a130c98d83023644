package org.cloister.vault;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.team.Address;
import org.cloister.team.Applicant;
import org.cloister.team.Code;
import org.cloister.team.Departure;
import org.cloister.team.GroupChange;
import org.cloister.team.internal.Administrator;
import org.cloister.team.internal.KnownTeam;

/** An administrator's changes to a team. Each is at most one log entry, and does all that was asked or nothing. */
public final class Administration {
    private interface Task<T> {
        T run(Administrator administrator) throws IOException;
    }

    private final Workspace workspace;
    private final KnownTeam known;

    Administration(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
    }

    /** Enrols the device whose code its person has told. Returns false if it was enrolled already. */
    public boolean approve(Address address, Code deviceCode) throws IOException {
        return !approve(List.of(new Applicant(address, deviceCode))).isEmpty();
    }

    /** Enrols the devices whose codes their people have told. Returns those that were not enrolled already. */
    public List<Applicant> approve(Collection<Applicant> applicants) throws IOException {
        try (Key auditorKey = workspace.keys().auditorKey(workspace.engineOf(known))) {
            return run(administrator -> administrator.approve(applicants, auditorKey));
        }
    }

    /** Takes people out of every group, and voids their devices. */
    public List<Departure> remove(Collection<Address> people) throws IOException {
        return run(administrator -> administrator.expel(people));
    }

    public GroupChange createGroup(String name, Collection<Address> members) throws IOException {
        return run(administrator -> administrator.createGroup(name, members));
    }

    /** Adds those who are not members yet. They need not have enrolled. */
    public GroupChange addToGroup(String name, Collection<Address> people) throws IOException {
        return run(administrator -> administrator.add(name, people));
    }

    /** Removes all of them, or nobody if one is not a member. */
    public GroupChange removeFromGroup(String name, Collection<Address> people) throws IOException {
        return run(administrator -> administrator.remove(name, people));
    }

    /** Renews the group's key and that of every partition. */
    public GroupChange rotateGroup(String name) throws IOException {
        return run(administrator -> administrator.rotate(name));
    }

    private <T> T run(Task<T> task) throws IOException {
        Engine engine = workspace.engineOf(known);
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            return task.run(new Administrator(known, engine, profileKey, workspace.clock()));
        }
    }
}
