package org.cloister.server.internal.monitor;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.cloister.team.internal.model.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A monitor that takes a request and never finishes its answer. */
@Timeout(60)
class MonitorLinkTest {
    @Test
    void anInterruptEndsTheWait() throws IOException {
        try (ServerSocket server = listen()) {
            MonitorLink link = linkTo(server, Duration.ofDays(1));
            FutureTask<Challenge> asking =
                    new FutureTask<>(() -> link.post(Routes.CHALLENGE, new byte[0], Challenge::read));
            Thread thread = Thread.ofPlatform().daemon().start(asking);
            try (Socket stalled = server.accept()) {
                stalled.getOutputStream().write("HTTP/1.1 200 OK\r\n".getBytes(US_ASCII));
                thread.interrupt();
                assertThatThrownBy(asking::get).hasCauseInstanceOf(InterruptedIOException.class);
            }
        }
    }

    @Test
    void patienceEnds() throws IOException {
        try (ServerSocket server = listen()) {
            MonitorLink link = linkTo(server, Duration.ofMillis(50));
            assertRefused(SYNCING, () -> link.post(Routes.CHALLENGE, new byte[0], Challenge::read))
                    .contains("took too long");
        }
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
    }

    private static MonitorLink linkTo(ServerSocket server, Duration patience) throws IOException {
        return new MonitorLink(
                "http://127.0.0.1:" + server.getLocalPort(), Code.parse("4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"), patience);
    }
}
