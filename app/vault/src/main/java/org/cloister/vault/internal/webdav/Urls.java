package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_GATEWAY;
import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;

import java.net.URI;
import java.net.URISyntaxException;
import java.text.Normalizer;
import java.util.regex.Pattern;
import javax.servlet.http.HttpServletRequest;
import org.apache.jackrabbit.webdav.util.EncodeUtil;

/** Between URLs and the paths that a {@link Share} takes. */
final class Urls {
    static final String ROOT = "/";

    /** In a path that is still encoded: an empty, {@code .} or {@code ..} segment, or a slash or NUL in a name. */
    private static final Pattern NOT_PLAIN = Pattern.compile("(?i)//|/(\\.|%2e){1,2}(/|$)|%2f|%00");

    private Urls() {}

    /** Refuses a URL of any other server than the request's own, and any path but a plain one below the root. */
    static String pathOf(String reference, HttpServletRequest request) throws Refusal {
        URI uri;
        try {
            uri = new URI(reference);
        } catch (URISyntaxException e) {
            throw new Refusal(SC_BAD_REQUEST, "A path is not a valid URL. Percent-encode its names.");
        }
        if ((uri.isAbsolute() || uri.getRawAuthority() != null) && !isServerOf(request, uri)) {
            throw new Refusal(SC_BAD_GATEWAY, "A URL in the request is not in this vault.");
        }
        String encoded = uri.getRawPath();
        if (!encoded.startsWith(ROOT)
                || uri.getRawFragment() != null
                || NOT_PLAIN.matcher(encoded).find()) {
            throw new Refusal(SC_BAD_REQUEST, "A path must lead from the vault's root by names alone.");
        }
        if (!isEncodedUtf8(encoded)) {
            throw new Refusal(SC_BAD_REQUEST, "The names in a path must be UTF-8, and percent-encoded.");
        }
        String path = Normalizer.normalize(uri.getPath(), Normalizer.Form.NFC);
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    static String href(String path, boolean isFolder) {
        return EncodeUtil.escapePath(path) + (isFolder && !path.equals(ROOT) ? "/" : "");
    }

    /** The root is its own parent. */
    static String parentOf(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    static boolean isAtOrBelow(String path, String folder) {
        return folder.equals(ROOT) || path.equals(folder) || path.startsWith(folder + "/");
    }

    /** {@link URI} takes raw bytes for Latin-1 and replaces bad ones, so a file would get a name that nobody asked for. */
    private static boolean isEncodedUtf8(String encoded) {
        String unmarked = encoded.replaceAll("(?i)%ef%bf%bd", "_");
        return encoded.chars().allMatch(c -> c < 0x80)
                && URI.create(unmarked).getPath().indexOf('\uFFFD') < 0;
    }

    /** Some clients repeat their credentials in a URL, and one behind a TLS relay says {@code http}. */
    private static boolean isServerOf(HttpServletRequest request, URI uri) {
        boolean secure = "https".equalsIgnoreCase(uri.getScheme());
        int usualPort = secure ? 443 : 80;
        return (secure || "http".equalsIgnoreCase(uri.getScheme()))
                && request.getServerName().equalsIgnoreCase(uri.getHost())
                && request.getServerPort() == (uri.getPort() < 0 ? usualPort : uri.getPort());
    }
}
