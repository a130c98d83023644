package org.cloister.team.internal.model;

import java.util.List;

/**
 * What a command did to a group.
 *
 * @param changed those who were added or removed
 * @param unchanged those who were to be added, and were members already
 * @param size how many members the group has now
 */
public record GroupChange(String group, List<Address> changed, List<Address> unchanged, int size) {}
