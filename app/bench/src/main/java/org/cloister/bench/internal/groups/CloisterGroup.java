package org.cloister.bench.internal.groups;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.TeamView;

/** A group in a new team, changed through the same use cases as the command line calls. */
final class CloisterGroup implements Subject {
    private final Scheme scheme;
    private final TeamView team;
    private final Administration administration;
    private final Probe reader;
    private final Probe leaver;
    private int groups;

    CloisterGroup(Lab lab, Scheme scheme) throws IOException {
        this.scheme = scheme;
        this.team = lab.newTeam();
        this.administration = team.administer();
        this.reader = new Probe(lab, team, READER);
        this.leaver = new Probe(lab, team, LEAVER);
        administration.approve(List.of(reader.applicant(), leaver.applicant()));
    }

    String name() {
        return "group-" + groups;
    }

    @Override
    public Path folder() {
        return team.folder();
    }

    /** Only a group that exists can be given a partition size, so such a group is made empty and then filled. */
    @Override
    public void prepare() throws IOException {
        groups++;
        if (scheme.isFixed()) {
            administration.createGroup(name(), List.of());
            administration.repartitionGroup(name(), scheme.partition());
        }
    }

    @Override
    public void create(Collection<Address> members) throws IOException {
        if (scheme.isFixed()) {
            administration.addToGroup(name(), members);
        } else {
            administration.createGroup(name(), members);
        }
    }

    @Override
    public void add(Address person) throws IOException {
        administration.addToGroup(name(), List.of(person));
    }

    @Override
    public void remove(Address member) throws IOException {
        administration.removeFromGroup(name(), List.of(member));
    }

    @Override
    public void rotate() throws IOException {
        administration.rotateGroup(name());
    }

    @Override
    public void skip(Collection<Address> joined, Collection<Address> left) throws IOException {
        administration.removeFromGroup(name(), left);
        administration.addToGroup(name(), joined);
    }

    @Override
    public boolean opens(Address person) throws IOException {
        return probe(person).opens(name());
    }

    @Override
    public void forget(Address person) throws IOException {
        probe(person).forget();
    }

    @Override
    public void close() throws IOException {
        Disk.deleteTree(folder());
    }

    private Probe probe(Address person) {
        return person.equals(READER) ? reader : leaver;
    }
}
