package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a path's attributes, and sets them on its ciphertext. */
final class VaultAttributeView implements PosixFileAttributeView {
    private static final List<String> BASIC = List.of(
            "lastModifiedTime",
            "lastAccessTime",
            "creationTime",
            "size",
            "isRegularFile",
            "isDirectory",
            "isSymbolicLink",
            "isOther",
            "fileKey");

    private final VaultPath path;
    private final LinkOption[] options;

    VaultAttributeView(VaultPath path, LinkOption... options) {
        this.path = path;
        this.options = options;
    }

    @Override
    public String name() {
        return "posix";
    }

    @Override
    public VaultAttributes readAttributes() throws IOException {
        VaultFileSystem fileSystem = path.getFileSystem();
        return fileSystem
                .observed()
                .call(() -> fileSystem.entry(fileSystem.resolve(path, (Object[]) options)))
                .attributes();
    }

    @Override
    public void setTimes(@Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime created)
            throws IOException {
        path.getFileSystem()
                .observed()
                .run(() -> stored(BasicFileAttributeView.class).setTimes(modified, accessed, created));
    }

    @Override
    public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
        path.getFileSystem()
                .observed()
                .run(() -> stored(PosixFileAttributeView.class).setPermissions(permissions));
    }

    @Override
    public void setGroup(GroupPrincipal group) throws IOException {
        stored(PosixFileAttributeView.class).setGroup(group);
    }

    @Override
    public UserPrincipal getOwner() throws IOException {
        return readAttributes().owner();
    }

    @Override
    public void setOwner(UserPrincipal owner) throws IOException {
        stored(PosixFileAttributeView.class).setOwner(owner);
    }

    /** By name, only the basic view is offered. */
    Map<String, Object> read(String query) throws IOException {
        VaultAttributes found = readAttributes();
        List<Object> values = List.of(
                found.lastModifiedTime(),
                found.lastAccessTime(),
                found.creationTime(),
                found.size(),
                found.isRegularFile(),
                found.isDirectory(),
                found.isSymbolicLink(),
                found.isOther(),
                found.fileKey());
        List<String> wanted = List.of(withoutView(query).split(",", -1));
        Map<String, Object> result = new HashMap<>();
        for (String name : wanted.contains("*") ? BASIC : wanted) {
            if (!BASIC.contains(name)) {
                throw new IllegalArgumentException("there is no attribute " + name);
            }
            result.put(name, values.get(BASIC.indexOf(name)));
        }
        return result;
    }

    void set(String attribute, Object value) throws IOException {
        switch (withoutView(attribute)) {
            case "lastModifiedTime" -> setTimes((FileTime) value, null, null);
            case "lastAccessTime" -> setTimes(null, (FileTime) value, null);
            case "creationTime" -> setTimes(null, null, (FileTime) value);
            default -> throw new IllegalArgumentException(attribute + " cannot be set");
        }
    }

    private static String withoutView(String query) {
        if (query.contains(":") && !query.startsWith("basic:")) {
            throw new UnsupportedOperationException("by name, a vault has only basic attributes");
        }
        return query.substring(query.indexOf(':') + 1);
    }

    private <V extends FileAttributeView> V stored(Class<V> type) throws IOException {
        VaultFileSystem fileSystem = path.getFileSystem();
        return Files.getFileAttributeView(
                fileSystem.opener().prepareForAttributes(fileSystem.resolve(path, (Object[]) options)), type);
    }
}
