package org.cloister.vault;

import org.cloister.crypto.CloisterException;

/** A refusal that leaves a gap in an answer, and does not stop it. */
public record Obstacle(CloisterException.Reason reason, String message) {
    static Obstacle of(CloisterException refusal) {
        return new Obstacle(refusal.reason(), refusal.getMessage());
    }
}
