package org.cloister.bench.internal.serve;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The baseline: nginx's WebDAV module on cleartext, with Cloister's certificates and version of TLS. */
final class Nginx {
    private final Path folder;

    /** Lays out a new folder. */
    Nginx(Path folder, Site site) throws IOException {
        this.folder = folder;
        Files.createDirectories(files());
        Files.copy(site.serverFile(), folder.resolve("server.pem"));
        Files.copy(site.authorityFile(), folder.resolve("authority.pem"));
    }

    /** What it serves. It never syncs. */
    Path files() {
        return folder.resolve("files");
    }

    Daemon start(Path program) throws IOException {
        InetSocketAddress address = Daemon.freeAddress();
        Files.writeString(folder.resolve("nginx.conf"), configuration(address.getPort()));
        ProcessBuilder command =
                new ProcessBuilder(program.toString(), "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr");
        return new Daemon(command, "", address, folder.resolve("log"));
    }

    /** It runs as one process, which keeps its user. Every path lies in its own folder. */
    private static String configuration(int port) {
        return String.format(Locale.ROOT, """
                daemon off;
                master_process off;
                pid nginx.pid;
                lock_file nginx.lock;
                events {}
                http {
                    access_log off;
                    client_body_temp_path body;
                    proxy_temp_path unused;
                    fastcgi_temp_path unused;
                    scgi_temp_path unused;
                    uwsgi_temp_path unused;
                    server {
                        listen %s:%d ssl;
                        ssl_protocols TLSv1.3;
                        ssl_certificate server.pem;
                        ssl_certificate_key server.pem;
                        ssl_client_certificate authority.pem;
                        ssl_verify_client on;
                        root files;
                        dav_methods PUT DELETE;
                        client_max_body_size 0;
                        client_body_buffer_size 1m;
                        output_buffers 2 1m;
                    }
                }
                """, Site.HOST, port);
    }
}
