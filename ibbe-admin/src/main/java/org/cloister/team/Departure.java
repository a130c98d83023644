package org.cloister.team;

import java.util.List;

/** What someone loses by leaving the team: these groups, and this many devices. */
public record Departure(Address address, List<String> groups, int devices) {}
