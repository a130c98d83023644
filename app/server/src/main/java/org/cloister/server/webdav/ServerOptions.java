package org.cloister.server.webdav;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;

/**
 * How a {@link FileServer} runs.
 *
 * @param patience how long it waits on a client that neither ends a request nor moves 32 KiB
 * @param allowsAuditorAlone whether it serves a two-person team, although certificates take no second person
 */
public record ServerOptions(
        InetSocketAddress listen,
        boolean deduplicates,
        long maxUploadBytes,
        Duration patience,
        boolean allowsAuditorAlone) {
    private static final Pattern HOST_AND_PORT = Pattern.compile("([^:\\[\\]]+|\\[[^]]+]):(\\d{1,5})");

    /** The usual options, on {@code HOST:PORT}. Port 0 is any that is free. */
    public static ServerOptions listeningOn(String hostAndPort) throws CloisterException {
        Matcher typed = HOST_AND_PORT.matcher(hostAndPort);
        if (!typed.matches() || Integer.parseInt(typed.group(2)) > 0xffff) {
            throw CloisterException.invalidInput(
                    "\"" + hostAndPort + "\" is no place to listen. Write it as 127.0.0.1:8443 or [::1]:8443.");
        }
        InetSocketAddress listen = new InetSocketAddress(typed.group(1), Integer.parseInt(typed.group(2)));
        if (listen.isUnresolved()) {
            throw CloisterException.invalidInput("No address has the name " + typed.group(1) + ". Give an IP address.");
        }
        return new ServerOptions(listen, false, 16L << 30, Duration.ofMinutes(1), false);
    }
}
