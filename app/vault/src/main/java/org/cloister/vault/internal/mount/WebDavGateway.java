package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.webdav.WebDavServer;

/** A vault on a loopback port. A file counts as open while a request works on it or a client has locked it. */
public final class WebDavGateway implements Gateway {
    private final WebDavServer server;

    public WebDavGateway(VaultFileSystem files, int port) throws IOException {
        this.server = WebDavServer.start(files.getPath("/"), port);
    }

    @Override
    public String place() {
        URI uri = server.uri();
        return uri.getScheme() + "://" + uri.getHost() + ":" + uri.getPort() + "/";
    }

    @Override
    public String address() {
        return server.uri().toString();
    }

    @Override
    public List<String> openFiles() {
        return server.openPaths();
    }

    @Override
    public boolean isGone() {
        return false;
    }

    @Override
    public boolean stopIfUnused() throws IOException {
        boolean unused = openFiles().isEmpty();
        if (unused) {
            stop();
        }
        return unused;
    }

    @Override
    public void stop() throws IOException {
        server.close();
    }
}
