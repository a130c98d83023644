package org.cloister.desktop.internal.browser;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Subscription;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.jspecify.annotations.Nullable;

/** The rows of one folder. Listing, sorting and filtering run off the UI thread, and only the newest answer counts. */
final class FolderView {
    static final Comparator<VaultEntry> BY_NAME =
            Comparator.comparing(FolderView::nameOf, String.CASE_INSENSITIVE_ORDER);

    final StringProperty path = new SimpleStringProperty("/");
    final StringProperty filter = new SimpleStringProperty("");
    /** Null while the folder is being read. */
    final ObjectProperty<@Nullable Listing> listing = new SimpleObjectProperty<>();

    /** Why the folder cannot be read, if it cannot. */
    final ObjectProperty<@Nullable Trouble> trouble = new SimpleObjectProperty<>();

    final ObjectProperty<List<VaultEntry>> rows = new SimpleObjectProperty<>(List.of());

    private final Shell shell;
    private final VaultFiles files;
    private Comparator<VaultEntry> order = BY_NAME;
    private Subscription following = Subscription.EMPTY;
    private boolean isClosed;
    private int arranging;

    FolderView(Shell shell, VaultFiles files) {
        this.shell = shell;
        this.files = files;
        filter.subscribe((_, _) -> arrange());
    }

    static String nameOf(VaultEntry entry) {
        return entry.path().substring(entry.path().lastIndexOf('/') + 1);
    }

    static String child(String folder, String name) {
        return folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    void go(String folder) {
        clear();
        filter.set("");
        path.set(folder);
        refresh();
    }

    void up() {
        go(parent(path.get()));
    }

    /** Reads the folder now, and then whenever it changes. */
    void refresh() {
        following.unsubscribe();
        if (isClosed) {
            return;
        }
        Watch<Listing> watch = files.watch(path.get());
        following = shell.jobs()
                .poll(
                        _ -> watch.poll(),
                        found -> {
                            trouble.set(null);
                            listing.set(found);
                            arrange();
                        },
                        failure -> {
                            clear();
                            trouble.set(failure);
                        });
    }

    void close() {
        isClosed = true;
        following.unsubscribe();
    }

    private void clear() {
        arranging++;
        listing.set(null);
        rows.set(List.of());
        trouble.set(null);
    }

    void sort(Comparator<VaultEntry> wanted) {
        order = wanted;
        arrange();
    }

    private void arrange() {
        Listing all = listing.get();
        if (all == null) {
            return;
        }
        int turn = ++arranging;
        String wanted = folded(filter.get());
        Comparator<VaultEntry> foldersFirst = Comparator.<VaultEntry, Boolean>comparing(
                        entry -> entry.type() != VaultEntry.Type.DIR)
                .thenComparing(order);
        shell.load(
                _ -> all.entries().stream()
                        .filter(entry -> folded(nameOf(entry)).contains(wanted))
                        .sorted(foldersFirst)
                        .toList(),
                arranged -> {
                    if (turn == arranging) {
                        rows.set(arranged);
                    }
                });
    }

    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
