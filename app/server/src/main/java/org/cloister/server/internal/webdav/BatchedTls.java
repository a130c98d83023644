package org.cloister.server.internal.webdav;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Jetty's TLS, with several records to a system call. One call for each costs more than encrypting them. */
final class BatchedTls extends SslConnectionFactory {
    private static final int BUFFER_BYTES = 8 * 17 * 1024;
    private static final long MOST_KEPT_BYTES = 16 << 20;

    /** It rounds every request up to its one size. */
    private final ByteBufferPool buffers =
            new ArrayByteBufferPool(0, BUFFER_BYTES, BUFFER_BYTES, -1, MOST_KEPT_BYTES, MOST_KEPT_BYTES);

    BatchedTls(SslContextFactory.Server tls, String nextProtocol) {
        super(tls, nextProtocol);
    }

    /** Its buffers are on the heap, where the JDK's AES-GCM works without a copy. */
    @Override
    protected SslConnection newSslConnection(Connector connector, EndPoint endPoint, SSLEngine engine) {
        return new SslConnection(
                buffers, connector.getExecutor(), getSslContextFactory(), endPoint, engine, false, false) {
            @Override
            protected SSLEngineResult wrap(SSLEngine engine, ByteBuffer[] input, ByteBuffer output)
                    throws SSLException {
                return wrapWhatFits(engine, input, output);
            }
        };
    }

    /** Anything but a plain record of data ends the batch, and is Jetty's to handle. */
    private static SSLEngineResult wrapWhatFits(SSLEngine engine, ByteBuffer[] input, ByteBuffer output)
            throws SSLException {
        int consumed = 0;
        int produced = 0;
        SSLEngineResult last;
        do {
            last = engine.wrap(input, output);
            consumed += last.bytesConsumed();
            produced += last.bytesProduced();
        } while (last.getStatus() == SSLEngineResult.Status.OK
                && last.getHandshakeStatus() == NOT_HANDSHAKING
                && last.bytesConsumed() > 0
                && input[input.length - 1].hasRemaining()
                && output.remaining() >= engine.getSession().getPacketBufferSize());
        return new SSLEngineResult(last.getStatus(), last.getHandshakeStatus(), consumed, produced);
    }
}
