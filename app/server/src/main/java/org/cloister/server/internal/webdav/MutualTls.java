package org.cloister.server.internal.webdav;

import java.net.InetSocketAddress;
import javax.net.ssl.SSLContext;
import org.cloister.vault.internal.webdav.Jetty;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The server's only port: HTTP/1.1 in TLS 1.3, where no handshake ends without a client's certificate. */
final class MutualTls {
    private static final int MAX_CONNECTIONS = 1024;
    private static final int MAX_THREADS = 256;
    private static final int MAX_HEAD_BYTES = 16 * 1024;
    /** Room for a whole record, so that it is decrypted straight into it. */
    private static final int INPUT_BYTES = 32 * 1024;

    private MutualTls() {}

    static ServerConnector connector(InetSocketAddress listen, SSLContext context) {
        SslContextFactory.Server tls = new SslContextFactory.Server();
        tls.setSslContext(context);
        tls.setIncludeProtocols("TLSv1.3");
        tls.setIncludeCipherSuites("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256");
        tls.setNeedClientAuth(true);

        HttpConfiguration http = Jetty.configuration();
        http.setRequestHeaderSize(MAX_HEAD_BYTES);
        http.setInputBufferSize(INPUT_BYTES);
        http.setUseInputDirectByteBuffers(false);
        http.addCustomizer(
                new SecureRequestCustomizer(false)); // There is one host, and its name is the client's to check.
        HttpConnectionFactory inner = new HttpConnectionFactory(http);

        Server server = new Server(new QueuedThreadPool(MAX_THREADS));
        ServerConnector connector = new ServerConnector(server, 1, 1, new BatchedTls(tls, inner.getProtocol()), inner);
        connector.setHost(listen.getAddress().getHostAddress());
        connector.setPort(listen.getPort());
        connector.setAcceptQueueSize(MAX_THREADS);
        server.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, connector));
        return connector;
    }
}
