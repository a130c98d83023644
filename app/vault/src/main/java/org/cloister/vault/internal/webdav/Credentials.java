package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static javax.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A user name and a 128-bit password that last as long as one server. A client shows them by Basic, or by Digest (RFC
 * 2617), which is all that Windows sends without TLS. Digest is no defence here: whoever could replay it on loopback could
 * read Basic too, so its nonce never changes and is not counted.
 */
final class Credentials {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String USER = "cloister";
    private static final String REALM = "Cloister";
    private static final Pattern PARAMETER = Pattern.compile("\\G[\\s,]*+(\\w++)=(?:\"([^\"]*+)\"|([^\\s,]*+))");

    private final String password = randomText();
    private final String nonce = randomText();

    String userInfo() {
        return USER + ":" + password;
    }

    /** Takes the same time however much of the password is right. */
    boolean areIn(@Nullable String authorization, String method) {
        String[] parts = Objects.toString(authorization, "").split(" ", 2);
        return parts.length == 2
                && switch (parts[0].toLowerCase(Locale.ROOT)) {
                    case "basic" -> isEqual(Base64.getEncoder().encodeToString(bytesOf(userInfo())), parts[1].strip());
                    case "digest" -> areInDigest(parametersIn(parts[1]), method);
                    default -> false;
                };
    }

    /** The answer that asks for them. */
    Refusal challenge() {
        return new Refusal(SC_UNAUTHORIZED, "Use the name and password in the URL that this mount printed.")
                .with("WWW-Authenticate", "Digest realm=\"%s\", nonce=\"%s\", qop=\"auth\"".formatted(REALM, nonce))
                .with("WWW-Authenticate", "Basic realm=\"%s\"".formatted(REALM));
    }

    private boolean areInDigest(Map<String, String> given, String method) {
        String expected = md5(
                md5(USER, REALM, password),
                nonce,
                given.getOrDefault("nc", ""),
                given.getOrDefault("cnonce", ""),
                "auth",
                md5(method, given.getOrDefault("uri", "")));
        return isEqual(expected, given.getOrDefault("response", ""));
    }

    private static Map<String, String> parametersIn(String text) {
        Map<String, String> parameters = new HashMap<>();
        for (Matcher each = PARAMETER.matcher(text); each.find(); ) {
            parameters.put(each.group(1).toLowerCase(Locale.ROOT), each.group(each.group(2) != null ? 2 : 3));
        }
        return parameters;
    }

    private static String md5(String... parts) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(bytesOf(String.join(":", parts))));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has MD5", e);
        }
    }

    private static boolean isEqual(String expected, String given) {
        return MessageDigest.isEqual(bytesOf(expected), bytesOf(given));
    }

    /** A header has one character for each byte. */
    private static byte[] bytesOf(String text) {
        return text.getBytes(ISO_8859_1);
    }

    private static String randomText() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
