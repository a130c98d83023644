package org.cloister.team.internal.tls;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.bouncycastle.util.IPAddress;
import org.cloister.crypto.CloisterException;

/** The names that a server's certificate can have. */
public final class Hosts {
    private static final int MOST = 64;
    private static final int MAX_LENGTH = 253;
    private static final Pattern NAME =
            Pattern.compile("([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?");

    private Hosts() {}

    /** Returns them in lower case, each once. */
    public static List<String> check(List<String> typed) throws CloisterException {
        if (typed.isEmpty() || typed.size() > MOST) {
            throw CloisterException.invalidInput("A server's certificate has 1 to " + MOST + " host names.");
        }
        List<String> hosts = new ArrayList<>();
        for (String each : typed) {
            String host = each.toLowerCase(Locale.ROOT);
            if (host.length() > MAX_LENGTH
                    || !(IPAddress.isValid(host) || NAME.matcher(host).matches())) {
                throw CloisterException.invalidInput("\"" + each + "\" is not a host's name or IP address. Write it as"
                        + " files.example.org, in ASCII, with no port and no wildcard.");
            }
            hosts.add(host);
        }
        return hosts.stream().distinct().toList();
    }
}
