package org.cloister.team.internal.model;

/**
 * Who checks a team's administrator. It is fixed when the team is created.
 *
 * @param auditor approves every device
 * @param twoPerson whether the auditor also approves every addition to a group (R9)
 */
public record Oversight(AuditorKey auditor, boolean twoPerson) {}
