package org.cloister.team.internal.model;

import java.util.List;

/** What someone loses by leaving the team: these groups, this many devices, and these terms. */
public record Departure(Address address, List<String> groups, int devices, Holding holding) {}
