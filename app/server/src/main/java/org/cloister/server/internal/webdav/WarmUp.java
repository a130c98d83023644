package org.cloister.server.internal.webdav;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/**
 * The JDK's AES-GCM uses the processor's instructions only once it has been compiled, which takes thousands of calls. With
 * records of full size that is the first 100 MB or more, at a twentieth of the speed. So the server first talks to
 * itself, in memory, in short records.
 */
final class WarmUp {
    private static final int RECORDS = 20_000;
    private static final int LONGEST = 16 * 1024;
    private static final int ONE_LONG_IN = 64;
    private static final int SHORT = 1024;

    private static final AtomicBoolean isWarm = new AtomicBoolean();

    private final ByteBuffer zeros = ByteBuffer.allocate(LONGEST);
    private final ByteBuffer wire = ByteBuffer.allocate(2 * LONGEST);
    private final ByteBuffer received = ByteBuffer.allocate(2 * LONGEST);

    private WarmUp() {}

    /** The context must trust its own certificate, and have its key. A process's later servers only shake hands. */
    static void run(SSLContext context) throws SSLException {
        SSLEngine client = context.createSSLEngine();
        SSLEngine server = context.createSSLEngine();
        client.setUseClientMode(true);
        server.setUseClientMode(false);
        WarmUp line = new WarmUp();
        do {
            line.send(client, server, 0);
            line.send(server, client, 0);
        } while (client.getHandshakeStatus() != NOT_HANDSHAKING || server.getHandshakeStatus() != NOT_HANDSHAKING);
        int records = isWarm.getAndSet(true) ? 0 : RECORDS;
        for (int record = 0; record < records; record++) {
            line.send(server, client, record % ONE_LONG_IN == 0 ? LONGEST : SHORT + record % ONE_LONG_IN);
        }
    }

    private void send(SSLEngine from, SSLEngine to, int bytes) throws SSLException {
        from.wrap(zeros.clear().limit(bytes), wire.clear());
        wire.flip();
        while (wire.hasRemaining() && to.unwrap(wire, received.clear()).bytesConsumed() > 0) {
            for (Runnable task = to.getDelegatedTask(); task != null; task = to.getDelegatedTask()) {
                task.run();
            }
        }
    }
}
