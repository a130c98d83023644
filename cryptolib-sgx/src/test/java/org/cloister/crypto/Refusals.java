package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException.Reason;

/** Asserts that something is refused for a reason, and goes on with its message. */
public final class Refusals {
    private Refusals() {}

    public static AbstractStringAssert<?> assertRefused(Reason reason, ThrowingCallable call) {
        CloisterException refusal = catchThrowableOfType(CloisterException.class, call);
        assertThat(refusal).as("a refusal").isNotNull();
        assertThat(refusal.reason()).as(refusal.getMessage()).isEqualTo(reason);
        return assertThat(refusal.getMessage());
    }
}
