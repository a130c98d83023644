package org.cloister.team.internal.model;

import java.time.Instant;

/**
 * A device that waits for approval. Its code is left out on purpose: the auditor must get that from the person, since
 * anyone who can write to the team folder can leave a request in any name.
 */
public record PendingRequest(Address address, Instant time) {}
