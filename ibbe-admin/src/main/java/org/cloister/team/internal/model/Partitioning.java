package org.cloister.team.internal.model;

/**
 * How a group is cut.
 *
 * @param largest the number of members in its largest partition, who take longest to unlock
 */
public record Partitioning(String group, int members, int partitions, int largest) {}
