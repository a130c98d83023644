package org.cloister.vault.sweep;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** Another file system, with a tap that hears of each change before it is made, and can refuse it. */
class TappedFileSystem extends FileSystem {
    enum Change {
        CREATE,
        WRITE,
        /** Half of a write's bytes are stored. */
        WRITE_REST,
        TRUNCATE,
        SYNC_FILE,
        SYNC_FOLDER,
        RENAME,
        RENAME_OVER,
        DELETE,
        SET_ATTRIBUTE
    }

    interface Tap {
        /** The path is the inner file system's. */
        void before(Change change, Path path) throws IOException;
    }

    private final FileSystem inner;
    private final Tap tap;
    private final FileSystemProvider provider = new Provider();

    TappedFileSystem(FileSystem inner, Tap tap) {
        this.inner = inner;
        this.tap = tap;
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public void close() throws IOException {
        inner.close();
    }

    @Override
    public boolean isOpen() {
        return inner.isOpen();
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return inner.getSeparator();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return Iterables.transform(inner.getRootDirectories(), this::wrap);
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return inner.getFileStores();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return inner.supportedFileAttributeViews();
    }

    @Override
    public Path getPath(String first, String... more) {
        return wrap(inner.getPath(first, more));
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        return path -> inner.getPathMatcher(pattern).matches(unwrap(path));
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        return inner.getUserPrincipalLookupService();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }

    private Path wrap(Path path) {
        return proxy(Path.class, new Wrapped(this, path));
    }

    static Path unwrap(Path path) {
        return Proxy.isProxyClass(path.getClass()) ? ((Wrapped) Proxy.getInvocationHandler(path)).path() : path;
    }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private record Wrapped(TappedFileSystem outer, Path path) implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            if (arguments != null && arguments[0] instanceof Path other) {
                arguments[0] = unwrap(other);
            }
            return switch (method.getName()) {
                case "getFileSystem" -> outer;
                case "iterator" -> Iterators.transform(path.iterator(), outer::wrap);
                default -> {
                    Object result = call(path, method, arguments);
                    yield result instanceof Path other ? outer.wrap(other) : result;
                }
            };
        }
    }

    class Provider extends FileSystemProvider {
        @Override
        public FileChannel newFileChannel(Path outer, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
                throws IOException {
            Path path = unwrap(outer);
            if (Files.isDirectory(path) && !options.contains(WRITE)) {
                return new TappedChannel(null, path, tap);
            }
            if (!Files.exists(path) && (options.contains(CREATE) || options.contains(CREATE_NEW))) {
                tap.before(Change.CREATE, path);
            } else if (options.contains(TRUNCATE_EXISTING)) {
                tap.before(Change.TRUNCATE, path);
            }
            return new TappedChannel(FileChannel.open(path, options, attributes), path, tap);
        }

        @Override
        public SeekableByteChannel newByteChannel(
                Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
            return newFileChannel(path, options, attributes);
        }

        @Override
        public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
                throws IOException {
            DirectoryStream<Path> stream =
                    Files.newDirectoryStream(unwrap(folder), child -> filter.accept(wrap(child)));
            return new DirectoryStream<>() {
                @Override
                public Iterator<Path> iterator() {
                    return Iterators.transform(stream.iterator(), child -> wrap(child));
                }

                @Override
                public void close() throws IOException {
                    stream.close();
                }
            };
        }

        @Override
        public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
            if (!Files.exists(folder)) {
                tap.before(Change.CREATE, unwrap(folder));
            }
            Files.createDirectory(unwrap(folder), attributes);
        }

        @Override
        public void delete(Path path) throws IOException {
            if (Files.exists(path)) {
                tap.before(Change.DELETE, unwrap(path));
            }
            Files.delete(unwrap(path));
        }

        /** As on POSIX, and unlike in Jimfs, an atomic move replaces its target. */
        @Override
        public void move(Path from, Path to, CopyOption... options) throws IOException {
            tap.before(Files.exists(to) ? Change.RENAME_OVER : Change.RENAME, unwrap(to));
            Files.move(
                    unwrap(from),
                    unwrap(to),
                    options.length == 0 ? options : new CopyOption[] {StandardCopyOption.REPLACE_EXISTING});
        }

        @Override
        public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
            V view = Files.getFileAttributeView(unwrap(path), type, options);
            return view == null
                    ? null
                    : proxy(type, (_, method, arguments) -> {
                        if (method.getName().startsWith("set")) {
                            tap.before(Change.SET_ATTRIBUTE, unwrap(path));
                        }
                        return call(view, method, arguments);
                    });
        }

        @Override
        public void setAttribute(Path path, String name, Object value, LinkOption... options) throws IOException {
            tap.before(Change.SET_ATTRIBUTE, unwrap(path));
            Files.setAttribute(unwrap(path), name, value, options);
        }

        @Override
        public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
                throws IOException {
            return Files.readAttributes(unwrap(path), type, options);
        }

        @Override
        public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) throws IOException {
            return Files.readAttributes(unwrap(path), names, options);
        }

        @Override
        public void checkAccess(Path path, AccessMode... modes) throws IOException {
            inner.provider().checkAccess(unwrap(path), modes);
        }

        @Override
        public boolean isSameFile(Path one, Path other) throws IOException {
            return Files.isSameFile(unwrap(one), unwrap(other));
        }

        @Override
        public boolean isHidden(Path path) throws IOException {
            return Files.isHidden(unwrap(path));
        }

        @Override
        public FileStore getFileStore(Path path) throws IOException {
            return Files.getFileStore(unwrap(path));
        }

        @Override
        public String getScheme() {
            return "tapped";
        }

        @Override
        public void copy(Path from, Path to, CopyOption... options) {
            throw new UnsupportedOperationException();
        }

        @Override
        public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
            throw new UnsupportedOperationException();
        }

        @Override
        public FileSystem getFileSystem(URI uri) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Path getPath(URI uri) {
            throw new UnsupportedOperationException();
        }
    }
}
