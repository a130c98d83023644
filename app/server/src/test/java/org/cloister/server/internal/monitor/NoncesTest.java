package org.cloister.server.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;

class NoncesTest {
    private long now;
    private final Nonces nonces = new Nonces(() -> now);

    @Test
    void aNonceIsGoodOnceAndForAMinute() {
        Id prompt = nonces.issue();
        Id late = nonces.issue();
        now += Nonces.LIFETIME.toNanos();
        assertThat(nonces.spend(Id.random())).isFalse();
        assertThat(nonces.spend(prompt)).isTrue();
        assertThat(nonces.spend(prompt)).isFalse();
        now++;
        assertThat(nonces.spend(late)).isFalse();
    }

    @Test
    void pastTheLimitTheOldestGoes() {
        Id oldest = nonces.issue();
        Id next = nonces.issue();
        for (int i = 1; i < Nonces.MAX_OUTSTANDING; i++) {
            nonces.issue();
        }
        assertThat(nonces.spend(oldest)).isFalse();
        assertThat(nonces.spend(next)).isTrue();
    }
}
