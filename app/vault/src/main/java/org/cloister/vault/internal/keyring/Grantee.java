package org.cloister.vault.internal.keyring;

import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Id;

/** Whom in a team a {@link Grant} lets in. Each prints as it stands in a sentence. */
public sealed interface Grantee {
    /** A group's members, who may read and write. */
    record Members(Id group, String name) implements Grantee {
        @Override
        public String toString() {
            return name;
        }
    }

    /** Whoever holds attributes that meet a policy. They share no key that could sign an epoch, so they only read. */
    record Matches(Policy policy) implements Grantee {
        @Override
        public String name() {
            return policy.toString();
        }

        @Override
        public String toString() {
            return "the policy `" + policy + "`";
        }
    }

    /** The group's name when it was granted, or the policy's text. */
    String name();

    /** A group is known by its id, since a merge can change what it is called. */
    default boolean isSameAs(Grantee other) {
        return (this instanceof Members these && other instanceof Members those)
                ? these.group().equals(those.group())
                : equals(other);
    }
}
