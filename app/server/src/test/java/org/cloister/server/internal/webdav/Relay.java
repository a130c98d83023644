package org.cloister.server.internal.webdav;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Carries plain connections on loopback to a client's server, under that client's certificate. */
final class Relay implements Closeable {
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());

    Relay(Client client) throws IOException {
        Thread.ofVirtual().start(() -> {
            try {
                while (true) {
                    Socket plain = listener.accept();
                    Socket secure = client.connect().socket();
                    plain.setTcpNoDelay(true);
                    secure.setTcpNoDelay(true);
                    Thread.ofVirtual().start(() -> carry(plain, secure));
                    Thread.ofVirtual().start(() -> carry(secure, plain));
                }
            } catch (IOException closed) {
                // The ordinary end.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static void carry(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException closed) {
            // The other direction has ended both.
        }
    }
}
