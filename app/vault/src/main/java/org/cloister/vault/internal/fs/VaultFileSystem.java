package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.cryptor.ContentCipher;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.protect.Scribe;
import org.cryptomator.cryptofs.common.Constants;
import org.cryptomator.cryptolib.api.Cryptor;
import org.jspecify.annotations.Nullable;

/**
 * An unlocked vault of either mode, from {@link VaultFileSystems}. Besides what {@link Files} can do with its paths, it lists faults and conflict copies
 * as data and replaces files atomically. It is safe to use from many threads, and opening or reading it writes nothing.
 *
 * <p>{@link Files} follows a link only as a path's last name, and only within the vault. The methods here follow none.
 */
public final class VaultFileSystem extends FileSystem {
    /** The data that is sealed or opened with one call into the engine, and so the best size for a buffer. */
    public static final int BATCH_BYTES = Contents.BATCH_BYTES;

    private static final int MAX_LINKS = 40;

    private final Path storage;
    private final Runnable wipe;
    private final Names names;
    private final Contents contents;
    private final Tree tree;
    private final Changes changes;
    private final Opener opener;
    private final Observed observed;
    private final VaultFileSystem whole;
    private final Escort escort;

    /** Set in the ordinary view alone. */
    private final @Nullable Reserved reserved;

    private volatile boolean open = true;

    VaultFileSystem(
            Path dir,
            Cryptor cryptor,
            ContentCipher cipher,
            int shorteningThreshold,
            @Nullable Scribe scribe,
            @Nullable CloisterException readOnlyBecause)
            throws IOException {
        this.whole = this;
        this.escort = Escort.NONE;
        this.reserved = null;
        this.observed = new Observed();
        this.storage = dir.toAbsolutePath();
        this.wipe = cryptor::destroy;
        this.contents = new Contents(cipher, scribe == null ? null : scribe.ledger());
        this.names = new Names(cryptor.fileNameCryptor(), storage, shorteningThreshold);
        Guard guard = scribe == null ? null : new Guard(scribe.ledger(), names, contents);
        this.tree = new Tree(names, contents, names.folder(Constants.ROOT_DIR_ID, null), guard);
        Recorder recorder = scribe == null || guard == null ? null : new Recorder(scribe, guard, names, contents, tree);
        this.changes = new Changes(storage, names, contents, tree, observed, recorder, readOnlyBecause);
        this.opener = new Opener(storage, contents, tree, changes);
    }

    /** A read-only view from another root, on the keys of a file system that outlives it. No ledger checks it. */
    VaultFileSystem(VaultFileSystem whole, Folder root) throws IOException {
        this.whole = this;
        this.escort = Escort.NONE;
        this.reserved = null;
        this.observed = new Observed();
        this.storage = whole.storage;
        this.wipe = () -> {};
        this.contents = whole.contents;
        this.names = whole.names;
        this.tree = new Tree(names, contents, root, null);
        this.changes = new Changes(
                storage,
                names,
                contents,
                tree,
                observed,
                null,
                CloisterException.invalidInput("This view of a folder is read-only."));
        this.opener = new Opener(storage, contents, tree, changes);
    }

    private VaultFileSystem(VaultFileSystem whole, Escort escort) {
        this.whole = whole;
        this.escort = escort;
        this.reserved = new Reserved(this);
        this.observed = whole.observed;
        this.storage = whole.storage;
        this.wipe = whole.wipe;
        this.contents = whole.contents;
        this.names = whole.names;
        this.tree = whole.tree;
        this.changes = whole.changes;
        this.opener = whole.opener;
    }

    /** That of a protected vault. */
    public Optional<Scribe> scribe() {
        return Optional.ofNullable(changes.recorder()).map(Recorder::scribe);
    }

    /** Ends every change to a protected vault that was cut short or merged, and returns how many names that settled. */
    public int settleChanges() throws IOException {
        return changes().settleAll(itself(getPath("/")));
    }

    /** The same vault as people see it: see {@link Reserved}. Closing either view closes both. */
    public VaultFileSystem ordinary(Escort escortOfChanges) {
        return new VaultFileSystem(whole, escortOfChanges);
    }

    /** The vault as it is stored, which is how it was opened. */
    public VaultFileSystem whole() {
        return whole;
    }

    /** The folder of ciphertext. */
    public Path storage() {
        return storage;
    }

    /** Throws, saying why, if nothing in the vault may be changed now. */
    public void checkWritable() throws IOException {
        changes().checkWritable();
    }

    /** Refuses changes for this reason, until it is called again with null. Files that are open can still be written. */
    public void suspendChanges(@Nullable CloisterException because) {
        changes.suspend(because);
    }

    public void observe(Observer observer) {
        observed.by = observer;
    }

    /** Counts as a use of the vault. */
    public void markUsed() {
        observed.by.used();
    }

    /** The files that have an open channel, under their present names. */
    public List<Path> openFiles() {
        return opener.openPaths();
    }

    /** Writes now what closing one of this file system's channels would. */
    public void settle(FileChannel channel) throws IOException {
        checkOpen();
        ((VaultChannel) channel).settle();
    }

    /** Whether the file of one of this file system's channels was replaced from outside, and the new one opened. */
    public boolean isSuperseded(FileChannel channel) {
        return ((VaultChannel) channel).isSuperseded();
    }

    /** Storage's unverified size, but no less than the file has for those who hold it open (R13). */
    public long sizeForReaders(VaultAttributes attributes) {
        return Math.max(attributes.size(), changes.openFiles().sizeAt(attributes.fileKey()));
    }

    public Optional<Entry> find(Path path) throws IOException {
        if (reserved != null && Reserved.holds(whole.itself(path))) {
            return Optional.empty();
        }
        VaultPath absolute = itself(path);
        Node node = tree().find(absolute);
        return node == null ? Optional.empty() : Optional.of(entry(absolute, node));
    }

    public Entry entry(Path path) throws IOException {
        VaultPath absolute = itself(path);
        return entry(absolute, tree().get(absolute));
    }

    /** A folder's entries in the order of their names. It reads no header: opening a file may still find damage. */
    public List<Entry> list(Path folder) throws IOException {
        VaultPath absolute = itself(folder);
        List<Entry> entries = new ArrayList<>();
        for (Node node : tree().list(absolute).values()) {
            VaultPath child = VaultPath.cast(absolute.resolve(node.name()));
            if (reserved == null || !Reserved.holds(child)) {
                entries.add(entry(child, node));
            }
        }
        observed.by.used();
        observed.by.listed(entries);
        return entries;
    }

    /** A link's target exactly as it is stored, which a {@link Path} would tidy. */
    public String readLink(Path link) throws IOException {
        Node node = tree().get(itself(link)).requireSound(link);
        if (entry(link, node).kind() != Kind.LINK) {
            throw new NotLinkException(link.toString());
        }
        return opener().readLink(node, itself(link));
    }

    /** Starts a new version of a file, or a new file. */
    public Replacement replace(Path file, FileAttribute<?>... attributes) throws IOException {
        escort.beforeWriting(itself(file));
        return changes().replace(itself(file), attributes);
    }

    /** Makes a link, durably, in place of any file or link of that name. A null time is now. */
    public void replaceWithLink(Path link, String target, @Nullable FileTime modified) throws IOException {
        createLink(link, target, modified, true);
    }

    @Override
    public FileSystemProvider provider() {
        return VaultProvider.INSTANCE;
    }

    /** Finishes the files that are still open, whose channels then fail, and wipes the keys. */
    @Override
    public void close() throws IOException {
        whole.open = false;
        try {
            changes.close();
        } finally {
            wipe.run();
        }
    }

    @Override
    public boolean isOpen() {
        return whole.open;
    }

    @Override
    public boolean isReadOnly() {
        return changes.isReadOnly();
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        try {
            return List.of(Files.getFileStore(storage));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Disk.isPosix(storage) ? Set.of("basic", "owner", "posix") : Set.of("basic");
    }

    @Override
    public Path getPath(String first, String... more) {
        if (more.length == 0) {
            return VaultPath.parse(this, first);
        }
        return VaultPath.parse(
                this,
                String.join(
                        "/",
                        Stream.concat(Stream.of(first), Stream.of(more))
                                .filter(part -> !part.isEmpty())
                                .toList()));
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        return storage.getFileSystem().getPathMatcher(syntaxAndPattern);
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        return storage.getFileSystem().getUserPrincipalLookupService();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException("a vault cannot be watched");
    }

    Tree tree() {
        checkOpen();
        return tree;
    }

    Changes changes() {
        checkOpen();
        return changes;
    }

    Opener opener() {
        checkOpen();
        return opener;
    }

    Names names() {
        return names;
    }

    Observed observed() {
        return observed;
    }

    Contents contents() {
        return contents;
    }

    Escort escort() {
        return escort;
    }

    FileChannel open(VaultPath file, OpenMode mode, FileAttribute<?>... attributes) throws IOException {
        if (mode.create()) {
            escort.beforeWriting(file);
        }
        return reserved == null ? opener().open(file, mode, attributes) : reserved.open(file, mode, attributes);
    }

    void createLink(Path link, String target, @Nullable FileTime modified, boolean replace) throws IOException {
        if (reserved != null && Pointer.parse(target).isPresent()) {
            throw Reserved.refusal(link);
        }
        escort.beforeWriting(itself(link));
        changes().createLink(itself(link), target, modified, replace);
    }

    VaultPath itself(Path path) throws FileSystemException {
        VaultPath absolute = VaultPath.cast(path).toAbsolutePath().normalize();
        if (reserved != null && Reserved.holds(absolute)) {
            throw Reserved.refusal(path);
        }
        return absolute;
    }

    /** Follows links at the path's end, unless the options say not to. The result need not exist. */
    VaultPath resolve(Path path, Object... options) throws IOException {
        VaultPath current = itself(path);
        if (List.of(options).contains(NOFOLLOW_LINKS)) {
            return current;
        }
        for (int links = 0; links < MAX_LINKS; links++) {
            Node node = tree().find(current);
            if (node == null || node.kind() != Kind.LINK || entry(current, node).kind() != Kind.LINK) {
                return current;
            }
            current = itself(current.resolveSibling(readLink(current)));
        }
        throw new FileSystemLoopException(path.toString());
    }

    private Entry entry(Path path, Node node) throws IOException {
        CloisterException problem = node.fault() == null ? null : node.fault().at(path);
        Entry stored = new Entry(path, node.kind(), new VaultAttributes(node, contents), problem, node.copyOf());
        return reserved == null ? stored : reserved.show(stored);
    }

    private void checkOpen() {
        if (!isOpen()) {
            throw new ClosedFileSystemException();
        }
    }
}
