package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A user name and a 128-bit password that last as long as one server. */
final class Credentials {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String SCHEME = "Basic ";

    private final String userInfo;

    Credentials() {
        byte[] password = new byte[16];
        RANDOM.nextBytes(password);
        userInfo = "cloister:" + HexFormat.of().formatHex(password);
    }

    String userInfo() {
        return userInfo;
    }

    /** Takes the same time however much of the password is right. */
    boolean areIn(@Nullable String authorization) {
        return authorization != null
                && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        Base64.getEncoder().encode(userInfo.getBytes(UTF_8)),
                        authorization.substring(SCHEME.length()).strip().getBytes(UTF_8));
    }
}
