package org.cloister.server.internal.webdav;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.io.AbstractEndPoint;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.ServerConnector;
import org.jspecify.annotations.Nullable;

/**
 * Closes each connection that has kept the server waiting too long without ending a request or moving {@value
 * #LEAST_BYTES} bytes. The one rule covers the handshake, a request's head and body, and the answer; an idle timeout
 * would start again with every byte. Time in which the server itself is working does not count. For one thread.
 */
final class Patience {
    private static final int LEAST_BYTES = 32 * 1024;
    private static final int SWEEPS = 10;

    /** Where a connection stood when it last made progress, and at how many sweeps it was waited for since. */
    private record Mark(long bytes, long answers, int waits) {}

    private final ServerConnector connector;
    private final Duration patience;
    private Map<EndPoint, Mark> marks = Map.of();

    Patience(ServerConnector connector, Duration patience) {
        this.connector = connector;
        this.patience = patience;
    }

    /** How often to {@link #sweep}. */
    Duration interval() {
        return patience.dividedBy(SWEEPS);
    }

    void sweep() {
        Map<EndPoint, Mark> next = new HashMap<>();
        for (EndPoint each : connector.getConnectedEndPoints()) {
            if (each instanceof AbstractEndPoint socket && socket.getConnection() instanceof SslConnection tls) {
                Mark mark = advance(marks.get(socket), tls, isAwaited(socket));
                next.put(socket, mark);
                if (mark.waits() >= SWEEPS) {
                    socket.close();
                }
            }
        }
        marks = next;
    }

    private static Mark advance(@Nullable Mark last, SslConnection tls, boolean isAwaited) {
        long bytes = tls.getBytesIn() + tls.getBytesOut();
        long answers = tls.getSslEndPoint().getConnection().getMessagesOut();
        return last == null || answers != last.answers() || bytes - last.bytes() >= LEAST_BYTES
                ? new Mark(bytes, answers, 0)
                : new Mark(last.bytes(), answers, last.waits() + (isAwaited ? 1 : 0));
    }

    private static boolean isAwaited(AbstractEndPoint socket) {
        return socket.isFillInterested() || socket.getWriteFlusher().isPending();
    }
}
