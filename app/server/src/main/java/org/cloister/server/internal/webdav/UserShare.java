package org.cloister.server.internal.webdav;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.cloister.team.internal.certificates.Doorkeeper;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.acl.UserFiles;
import org.cloister.vault.internal.webdav.Share;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * What one person's rights give them. A request with a body, a copy and a lock outlive the moment at which the person was
 * let in, so for those the certificate is checked again.
 */
record UserShare(Address person, UserFiles files, Doorkeeper doorkeeper, X509Certificate certificate) implements Share {
    @Override
    public String user() {
        return person.text();
    }

    @Override
    public Closeable exclusively() throws IOException {
        return files.exclusively();
    }

    @Override
    public Optional<Item> find(String path) throws IOException {
        return files.find(path).map(UserShare::itemOf);
    }

    @Override
    public List<Item> list(String folder) throws IOException {
        doorkeeper.admit(certificate);
        return files.list(folder).stream().map(UserShare::itemOf).toList();
    }

    @Override
    public Download read(String file) throws IOException {
        var download = files.read(file);
        return new Download(itemOf(download.item()), download.channel(), download);
    }

    @Override
    public void checkWrite(String path) throws IOException {
        doorkeeper.admit(certificate);
        files.checkWrite(path);
    }

    @Override
    public Upload write(String file) throws IOException {
        var upload = files.write(file);
        return new Upload() {
            @Override
            public void write(ByteBuffer data) throws IOException {
                upload.write(data);
            }

            @Override
            public boolean commit(@Nullable Instant modified, Condition condition) throws IOException {
                return upload.commit(modified, whileAdmitted(condition));
            }

            @Override
            public void close() throws IOException {
                upload.close();
            }
        };
    }

    @Override
    public void makeFolder(String path) throws IOException {
        files.makeFolder(path);
    }

    @Override
    public void delete(String tree) throws IOException {
        files.delete(tree);
    }

    @Override
    public boolean move(String from, String to, boolean overwrite) throws IOException {
        return files.move(from, to, overwrite);
    }

    @Override
    public boolean copy(String from, String to, boolean overwrite, boolean deep, Condition condition)
            throws IOException {
        return files.copy(from, to, overwrite, deep, whileAdmitted(condition));
    }

    @Override
    public void setModified(String path, Instant time) throws IOException {
        files.setModified(path, time);
    }

    @Override
    public Optional<Element> property(Item item, Element name, Document answer) throws IOException {
        return new RightsProperties(files, item.path()).get(name, answer);
    }

    @Override
    public void setProperty(Item item, Element property) throws IOException {
        new RightsProperties(files, item.path()).set(property);
    }

    private org.cloister.vault.internal.usecase.acl.Upload.Condition whileAdmitted(Condition condition) {
        return present -> {
            doorkeeper.admit(certificate);
            condition.check(present.map(UserShare::itemOf));
        };
    }

    private static Item itemOf(org.cloister.vault.internal.usecase.acl.Item item) {
        return new Item(item.path(), item.isFolder(), item.size(), item.modified(), item.version());
    }
}
