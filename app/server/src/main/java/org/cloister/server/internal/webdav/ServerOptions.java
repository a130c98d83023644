package org.cloister.server.internal.webdav;

import java.net.InetSocketAddress;
import java.time.Duration;
import org.cloister.crypto.CloisterException;
import org.cloister.server.internal.ListenAddress;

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
    /** The usual options, on {@code HOST:PORT}. */
    public static ServerOptions listeningOn(String hostAndPort) throws CloisterException {
        return new ServerOptions(ListenAddress.parse(hostAndPort), false, 16L << 30, Duration.ofMinutes(1), false);
    }
}
