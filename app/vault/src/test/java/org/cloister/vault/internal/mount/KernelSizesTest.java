package org.cloister.vault.internal.mount;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class KernelSizesTest {
    @Test
    void theSizeThatAFirstTryVerifiedHoldsForThatThreadUntilItsSecond() {
        AtomicInteger thread = new AtomicInteger(1);
        KernelSizes sizes = new KernelSizes(thread::get);
        sizes.told("/f", 10);
        assertThat(sizes.mustLookAgain("/f", 10)).isFalse();

        assertThat(sizes.mustLookAgain("/f", 30)).isTrue();
        assertThat(sizes.foundByCaller("/f")).isEqualTo(30);
        thread.set(2);
        assertThat(sizes.foundByCaller("/f")).isZero();

        thread.set(1);
        assertThat(sizes.mustLookAgain("/f", 40)).isFalse();
        assertThat(sizes.foundByCaller("/f")).isZero();
    }
}
