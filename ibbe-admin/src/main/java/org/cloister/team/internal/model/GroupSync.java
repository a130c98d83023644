package org.cloister.team.internal.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What it takes, or took, to make a group match a list.
 *
 * @param unapproved those who are left out until a two-person team's auditor approves them
 * @param size how many members the group has afterwards
 */
public record GroupSync(String group, List<Address> added, List<Address> removed, List<Address> unapproved, int size) {
    /** Sees what would be done before anything is, and throws to stop it. */
    public interface Consent {
        void to(GroupSync plan) throws IOException;
    }

    public int sizeBefore() {
        return size - added.size() + removed.size();
    }

    /** Whether it removes more than a fifth of the group, as a wrong or truncated export would. */
    public boolean isDrastic() {
        return 5L * removed.size() > sizeBefore();
    }

    /** The same, with only these of the newcomers added. */
    public GroupSync admitting(Set<Address> approved) {
        Map<Boolean, List<Address>> split = added.stream().collect(Collectors.partitioningBy(approved::contains));
        List<Address> waiting = requireNonNull(split.get(false));
        return new GroupSync(group, requireNonNull(split.get(true)), removed, waiting, size - waiting.size());
    }
}
