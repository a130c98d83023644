package org.cloister.vault.internal.usecase.acl;

import org.cloister.team.internal.model.Address;

/**
 * Whom a right is given to: one of the team's groups, or one person as a group of one.
 *
 * @param name the group's name, or the person's address
 */
public record Grantee(Kind kind, String name) {
    /** A group's name can look like an address. */
    public enum Kind {
        GROUP,
        PERSON
    }

    public static Grantee group(String name) {
        return new Grantee(Kind.GROUP, name);
    }

    public static Grantee person(Address address) {
        return new Grantee(Kind.PERSON, address.text());
    }
}
