package org.cloister.vault.internal.fs;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path in a vault. Its names are NFC, so that what macOS and Linux call the same name is one file. */
final class VaultPath implements Path {
    private final VaultFileSystem fileSystem;
    private final boolean absolute;
    /** The empty path has none here, though {@link Path} counts it as one. */
    private final List<String> names;

    private VaultPath(VaultFileSystem fileSystem, boolean absolute, List<String> names) {
        this.fileSystem = fileSystem;
        this.absolute = absolute;
        this.names = names;
    }

    static VaultPath parse(VaultFileSystem fileSystem, String text) {
        if (text.indexOf('\0') >= 0) {
            throw new InvalidPathException(text, "a name cannot hold a NUL character");
        }
        List<String> names = Splitter.on('/').omitEmptyStrings().splitToList(Names.nfc(text));
        return new VaultPath(fileSystem, text.startsWith("/"), names);
    }

    static VaultPath cast(Path path) {
        if (path instanceof VaultPath ours) {
            return ours;
        }
        throw new ProviderMismatchException(path + " is not in a vault");
    }

    String name() {
        return names.getLast();
    }

    String name(int index) {
        return names.get(index);
    }

    /** This path as far as the name with that index. */
    VaultPath upTo(int index) {
        return new VaultPath(fileSystem, absolute, names.subList(0, index + 1));
    }

    @Override
    public VaultFileSystem getFileSystem() {
        return fileSystem;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public @Nullable VaultPath getRoot() {
        return absolute ? new VaultPath(fileSystem, true, List.of()) : null;
    }

    @Override
    public @Nullable VaultPath getFileName() {
        return getNameCount() == 0 ? null : getName(getNameCount() - 1);
    }

    @Override
    public @Nullable VaultPath getParent() {
        return names.size() > (absolute ? 0 : 1) ? upTo(names.size() - 2) : null;
    }

    @Override
    public int getNameCount() {
        return isEmpty() ? 1 : names.size();
    }

    @Override
    public VaultPath getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public VaultPath subpath(int begin, int end) {
        if (begin < 0 || end <= begin || end > getNameCount()) {
            throw new IllegalArgumentException(this + " has no names from " + begin + " to " + end);
        }
        return isEmpty() ? this : new VaultPath(fileSystem, false, names.subList(begin, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof VaultPath start
                && start.names.size() <= names.size()
                && start.equals(start.isEmpty() ? this : upTo(start.names.size() - 1));
    }

    @Override
    public boolean endsWith(Path other) {
        return other instanceof VaultPath end
                && end.names.size() <= names.size()
                && end.equals(
                        end.absolute || end.isEmpty() ? this : subpath(names.size() - end.names.size(), names.size()));
    }

    @Override
    public VaultPath normalize() {
        if (!names.contains(".") && !names.contains("..")) {
            return this;
        }
        List<String> normal = new ArrayList<>();
        for (String name : names) {
            if (name.equals("..") && !normal.isEmpty() && !normal.getLast().equals("..")) {
                normal.removeLast();
            } else if (!name.equals(".") && !(absolute && name.equals(".."))) {
                normal.add(name);
            }
        }
        return new VaultPath(fileSystem, absolute, normal);
    }

    @Override
    public VaultPath resolve(Path other) {
        VaultPath rest = cast(other);
        return rest.absolute
                ? rest
                : new VaultPath(
                        fileSystem,
                        absolute,
                        Stream.concat(names.stream(), rest.names.stream()).toList());
    }

    @Override
    public VaultPath relativize(Path other) {
        List<String> from = normalize().names;
        List<String> to = cast(other).normalize().names;
        int shared = 0;
        while (shared < from.size() && shared < to.size() && from.get(shared).equals(to.get(shared))) {
            shared++;
        }
        if (absolute != other.isAbsolute() || from.subList(shared, from.size()).contains("..")) {
            throw new IllegalArgumentException("no relative path leads from " + this + " to " + other);
        }
        List<String> steps = new ArrayList<>(Collections.nCopies(from.size() - shared, ".."));
        steps.addAll(to.subList(shared, to.size()));
        return new VaultPath(fileSystem, false, steps);
    }

    /** Says where the file is, but cannot be turned back into a path: that takes the vault's keys. */
    @Override
    public URI toUri() {
        try {
            return new URI(
                    VaultProvider.SCHEME,
                    fileSystem.storage().toUri().toString(),
                    toAbsolutePath().toString());
        } catch (URISyntaxException e) {
            throw new AssertionError("this constructor quotes whatever it is given", e);
        }
    }

    @Override
    public VaultPath toAbsolutePath() {
        return absolute ? this : new VaultPath(fileSystem, true, names);
    }

    @Override
    public VaultPath toRealPath(LinkOption... options) throws IOException {
        VaultPath real = fileSystem.resolve(this, (Object[]) options);
        fileSystem.tree().get(real);
        return real;
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException("a vault cannot be watched");
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(((VaultPath) other).toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VaultPath path
                && path.fileSystem.equals(fileSystem)
                && path.absolute == absolute
                && path.names.equals(names);
    }

    @Override
    public int hashCode() {
        return Objects.hash(absolute, names);
    }

    @Override
    public String toString() {
        return (absolute ? "/" : "") + String.join("/", names);
    }

    private boolean isEmpty() {
        return !absolute && names.isEmpty();
    }
}
