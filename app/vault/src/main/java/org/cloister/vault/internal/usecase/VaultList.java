package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Collator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.ListedVault.Outlet;

/** The vaults that a profile keeps at hand. The list changes no vault, and no pin (R5). */
public final class VaultList {
    private static final List<Outlet> OUTLETS = List.of(Outlet.DRIVE, Outlet.WEBDAV, Outlet.WINDOW);

    private final Workspace workspace;
    private final Path records;

    VaultList(Workspace workspace) {
        this.workspace = workspace;
        this.records = workspace.home().resolve("list");
    }

    /** By name. A record that cannot be read is left out, with a notice. */
    public List<ListedVault> all() throws IOException {
        List<ListedVault> found = new ArrayList<>();
        for (Path file : Files.isDirectory(records) ? Disk.children(records) : List.<Path>of()) {
            try {
                if (Disk.nameOf(file).endsWith(".rec")) {
                    read(file).ifPresent(found::add);
                }
            } catch (CloisterException e) {
                String remedy = e.reason() == CloisterException.Reason.UNSUPPORTED ? e.getMessage() : "Add it again.";
                workspace.user().notice("A vault is missing from the list, as " + file + " cannot be read. " + remedy);
            }
        }
        found.sort(
                Comparator.comparing(ListedVault::name, Collator.getInstance()).thenComparing(ListedVault::folder));
        return found;
    }

    public Optional<ListedVault> find(Path folder) throws IOException {
        return read(fileOf(folder));
    }

    /** Refuses a folder with no vault, but takes one that is damaged or still syncing. Adding twice changes nothing. */
    public ListedVault add(Path folder) throws IOException {
        Path place = folder.toAbsolutePath().normalize();
        try {
            workspace.vaults().info(place);
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.DAMAGED && e.reason() != CloisterException.Reason.SYNCING) {
                throw e;
            }
        }
        for (ListedVault listed : all()) {
            if (Files.exists(listed.folder()) && Files.isSameFile(listed.folder(), place)) {
                return listed;
            }
        }
        Obstacles.throwGravest(DurableFiles.readIfPresent(fileOf(place)).flatMap(Preamble::refusalOfNewer).stream()
                .toList());
        workspace.profile().create();
        return write(new ListedVault(place, Outlet.offered().getFirst(), null, false));
    }

    /** Changes a vault's entry as it is stored now. */
    public ListedVault change(Path folder, UnaryOperator<ListedVault> change) throws IOException {
        return FolderLock.during(records, () -> write(change.apply(get(folder))));
    }

    /** Follows a vault that has moved, with its settings. */
    public ListedVault relocate(Path from, Path to) throws IOException {
        ListedVault old = get(from);
        Path place = add(to).folder();
        if (!place.equals(from)) {
            remove(from);
        }
        return change(place, moved -> moved.withOutlet(old.outlet()).withIdle(old.idle()));
    }

    /** Takes its password out of the keychain too. */
    public void remove(Path folder) throws IOException {
        workspace.keychain().forget(folder);
        Files.deleteIfExists(fileOf(folder));
    }

    public ListedVault get(Path folder) throws IOException {
        return find(folder)
                .orElseThrow(() -> CloisterException.invalidInput(folder + " is not in the list. Add it again."));
    }

    private ListedVault write(ListedVault vault) throws IOException {
        Duration idle = requireNonNullElse(vault.idle(), Duration.ZERO);
        DurableFiles.write(
                fileOf(vault.folder()),
                new Draft(Kind.LISTED_VAULT)
                        .text(1, vault.folder().toString())
                        .u8(2, OUTLETS.indexOf(vault.outlet()))
                        .u32(3, Math.toIntExact(idle.toSeconds()))
                        .flag(4, vault.inKeychain())
                        .unsigned());
        return vault;
    }

    private static Optional<ListedVault> read(Path file) throws IOException {
        Optional<byte[]> record = Files.exists(file) ? DurableFiles.readIfPresent(file) : Optional.empty();
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.LISTED_VAULT, record.get());
        String folder = fields.text(1);
        fields.check(Disk.nameOf(file).equals(nameOf(folder)));
        Optional<Path> place = Disk.pathNamed(file.getFileSystem(), folder);
        fields.check(place.isPresent());
        int outlet = fields.u8(2);
        fields.check(outlet < OUTLETS.size());
        int idle = fields.u32(3);
        return Optional.of(fields.end(new ListedVault(
                place.get(), OUTLETS.get(outlet), idle == 0 ? null : Duration.ofSeconds(idle), fields.flag(4))));
    }

    private Path fileOf(Path folder) {
        return records.resolve(nameOf(folder.toString()));
    }

    private static String nameOf(String folder) {
        return Id.hash(folder.getBytes(UTF_8)) + ".rec";
    }
}
