package org.cloister.vault.internal.usecase;

import com.nulabinc.zxcvbn.Strength;
import com.nulabinc.zxcvbn.Zxcvbn;
import java.nio.CharBuffer;
import java.util.List;

/** How well a password would stand up to guessing, by zxcvbn's estimate. It is advice: nothing is refused for it. */
public enum PasswordStrength {
    VERY_WEAK,
    WEAK,
    FAIR,
    GOOD,
    STRONG;

    /** The estimate's cost grows steeply with length. */
    private static final int RATED_CHARS = 64;

    /** The first call loads dictionaries, which is slow. */
    public static PasswordStrength of(Password password) {
        char[] chars = password.exposeChars();
        Strength measured = Estimator.ZXCVBN.measure(
                CharBuffer.wrap(chars, 0, Math.min(chars.length, RATED_CHARS)), List.of("cloister", "vault"));
        PasswordStrength strength = values()[measured.getScore()];
        measured.wipe();
        return strength;
    }

    private static final class Estimator {
        static final Zxcvbn ZXCVBN = new Zxcvbn();
    }
}
