package org.cloister.server.internal;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;

/** Where a server listens, as a user types it. */
public final class ListenAddress {
    private static final Pattern HOST_AND_PORT = Pattern.compile("([^:\\[\\]]+|\\[[^]]+]):(\\d{1,5})");

    private ListenAddress() {}

    /** Reads {@code HOST:PORT}, and resolves the host. Port 0 is any that is free. */
    public static InetSocketAddress parse(String hostAndPort) throws CloisterException {
        Matcher typed = HOST_AND_PORT.matcher(hostAndPort);
        if (!typed.matches() || Integer.parseInt(typed.group(2)) > 0xffff) {
            throw CloisterException.invalidInput(
                    "\"" + hostAndPort + "\" is no place to listen. Write it as 127.0.0.1:8443 or [::1]:8443.");
        }
        InetSocketAddress listen = new InetSocketAddress(typed.group(1), Integer.parseInt(typed.group(2)));
        if (listen.isUnresolved()) {
            throw CloisterException.invalidInput("No address has the name " + typed.group(1) + ". Give an IP address.");
        }
        return listen;
    }
}
