package org.cloister.crypto.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.internal.jvm.TestIssuer.filled;

import java.security.SecureRandom;
import java.util.Arrays;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;

/** The values that {@code abe_test.cpp} pins. So a key of {@link TestIssuer} is one that the enclave could issue. */
class AbeVectorsTest {
    private final TestIssuer issuer = new TestIssuer(1);

    @Test
    void keysAndCiphertextsEqualTheNativeOnes() throws Exception {
        Policy policy = Policy.parse("2 of (a or b and c or d, n>=3, a and t=é, d)");
        Attributes attributes = Attributes.parse("b, c, t=é, n=5");

        assertThat(Id.hash(issuer.epoch().publicKey()))
                .hasToString("b5d855947e4176eb21a425b23a57e83faaa725cad28dbdd5a61104509cecf0b5");
        assertThat(Id.hash(issuer.issue(attributes, filled(7))))
                .hasToString("6ba8ad2e96c08a04debea2b0fd1d4aaae9e873a2c8b824c453eb954834e88a07");
        assertThat(Id.hash(issuer.issue(policy, filled(7))))
                .hasToString("3d719381dfc87c1f2132b139a8b65d4b8895ae2525e70e0419c7e94c31020d76");
        assertThat(capsule(policy)).hasToString("9800f88b8576ce67afe12ae70e9b58fc325271f8e192ff89d9aec2d6f77f4bc6");
        assertThat(capsule(attributes)).hasToString("a828bebe4c5b2bdea0f14497ba24619df90b517688d9c674fed74d1e3a9e958b");
    }

    private Id capsule(Terms terms) throws InvalidInputException {
        byte[] sealed = new Abe(issuer.epoch(), terms, Context.of("test"), new Sevens()).seal(filled(4));
        return Id.hash(Arrays.copyOf(sealed, sealed.length - Engine.WRAPPED_BYTES));
    }

    private static final class Sevens extends SecureRandom {
        private static final long serialVersionUID = 1L;

        @Override
        public void nextBytes(byte[] bytes) {
            Arrays.fill(bytes, (byte) 7);
        }
    }
}
