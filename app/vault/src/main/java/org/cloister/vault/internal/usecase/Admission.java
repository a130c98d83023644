package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.GroupSync;

/** The commands that let people in, which an administrator and a separate auditor give alike. */
public sealed interface Admission permits Administration, Auditing {
    /** Whether the commands only leave approvals, so that what they return happens once those are issued. */
    boolean awaitsIssue();

    /** Enrols the devices whose codes their people have told, all or none. Returns those that were not enrolled already. */
    List<Applicant> approve(Collection<Applicant> applicants) throws IOException;

    GroupChange createGroup(String name, Collection<Address> members) throws IOException;

    /** Adds those who are not members yet. They need not have enrolled. */
    GroupChange addToGroup(String name, Collection<Address> people) throws IOException;

    /** Makes a group match a list. The user is asked before more than a fifth of its members are removed. */
    GroupSync syncGroup(String name, Collection<Address> list) throws IOException;

    /**
     * Gives someone attributes, which replace any that they hold under the same names, or a key policy, which replaces
     * theirs. They need not have enrolled, and can then open what was sealed earlier too.
     */
    GrantChange grant(Address address, Terms terms) throws IOException;
}
