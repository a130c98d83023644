package org.cloister.vault.internal.usecase;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.team.internal.certificates.TlsIssuer.Recipient;
import org.cloister.team.internal.model.Credential;
import org.cloister.team.internal.tls.Pem;
import org.cloister.team.internal.tls.Pkcs12;
import org.cloister.vault.internal.disk.Synced;

/** A new file for a private key and its certificates, which only its owner can read. Its name chooses the format. */
public final class CredentialFile {
    private static final int MAX_BYTES = 64 * 1024;

    private final Path path;
    private final Password.Source password;
    private final boolean isPkcs12;

    /** Checks the name, and writes nothing yet. The password is asked for only if the file is PKCS#12. */
    public CredentialFile(Path path, Password.Source password) throws CloisterException {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        this.path = path.toAbsolutePath();
        this.password = password;
        this.isPkcs12 = name.endsWith(".p12") || name.endsWith(".pfx");
        if (!isPkcs12 && !name.endsWith(".pem")) {
            throw CloisterException.invalidInput(
                    "End the file's name with .pem, or with .p12 for a phone or a system's certificate store.");
        } else if (Files.exists(path, NOFOLLOW_LINKS)) {
            throw CloisterException.invalidInput(path + " exists, and may hold a key in use. Choose another name.");
        }
    }

    /** Reads a PEM file, such as a server's own. */
    public static Credential read(Path path) throws IOException {
        if (Files.isDirectory(path) || !Files.isReadable(path)) {
            throw CloisterException.invalidInput(path + " cannot be read as a file. Check its name and permissions.");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return Pem.decode(in.readNBytes(MAX_BYTES))
                    .orElseThrow(() -> CloisterException.invalidInput(path + " does not hold a key and its"
                            + " certificates. Name a .pem file that `cloister team certificate server` wrote."));
        }
    }

    /** Whether a password protects the key. */
    public boolean isEncrypted() {
        return isPkcs12;
    }

    /** Writes what an issuer hands over, and deletes it again if it does not come to be issued. */
    Credential fill(Workspace workspace, Roles.Task<Recipient, Credential> issue) throws IOException {
        Synced.requireOutside(path);
        try (Password typed = isPkcs12 ? password.get() : null) {
            char[] secret = typed == null ? null : workspace.checkNew(typed).exposeChars();
            FileChannel file = OwnerOnly.createFile(path);
            try (file) {
                return issue.run(credential ->
                        write(file, secret == null ? Pem.encode(credential) : Pkcs12.encode(credential, secret)));
            } catch (IOException | RuntimeException e) {
                Files.deleteIfExists(path);
                throw e;
            }
        }
    }

    private static void write(FileChannel file, byte[] content) throws IOException {
        try {
            DurableFiles.writeAll(file, content);
            file.force(true);
        } finally {
            Arrays.fill(content, (byte) 0);
        }
    }
}
