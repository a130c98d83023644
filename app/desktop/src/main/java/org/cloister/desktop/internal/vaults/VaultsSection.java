package org.cloister.desktop.internal.vaults;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tab;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.cloister.desktop.internal.browser.Browser;
import org.cloister.desktop.internal.create.NewVault;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Section;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Tabs;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.unlock.Unlocking;
import org.cloister.vault.internal.usecase.ListedVault;
import org.kordamp.ikonli.feather.Feather;

/** The profile's vaults, in the sidebar. */
public final class VaultsSection {
    private static final Texts TEXTS = Texts.of(VaultsSection.class);

    private final Shell shell;
    private final Unlocking unlocking;
    private final List<VaultHandle.Tab> tabs = new ArrayList<>();
    private final ObservableList<Vault> vaults = FXCollections.observableArrayList();

    public VaultsSection(Shell shell, Unlocking unlocking) {
        this.shell = shell;
        this.unlocking = unlocking;
    }

    /** It goes on every vault's page, after its files. */
    public void addTab(VaultHandle.Tab tab) {
        tabs.add(tab);
    }

    public List<VaultHandle> all() {
        return List.copyOf(vaults);
    }

    /** Reads the list, and goes on whether or not it could. */
    public void load(Runnable then) {
        shell.jobs()
                .start(
                        _ -> shell.workspace().vaultList().all(),
                        listed -> {
                            vaults.addAll(listed.stream()
                                    .filter(each -> find(each).isEmpty())
                                    .map(each -> new Vault(shell, unlocking, each, this::pageOf))
                                    .toList());
                            then.run();
                        },
                        trouble -> {
                            shell.report(trouble);
                            then.run();
                        });
    }

    public Section section() {
        shell.shortcut("Shortcut+N", this::create);
        shell.shortcut("Shortcut+O", this::open);
        return new Section(
                TEXTS.get("vaults"),
                vaults.sorted(Comparator.comparing(Vault::name, Collator.getInstance())),
                List.of(
                        new Section.Entrance(
                                TEXTS.get("create"), Feather.PLUS_CIRCLE, TEXTS.get("create.about"), this::create),
                        new Section.Entrance(TEXTS.get("open"), Feather.FOLDER, TEXTS.get("open.about"), this::open)));
    }

    void locate(Vault vault) {
        NewVault.locate(shell, vault, found -> {
            exclude(vault);
            shell.go(include(found));
        });
    }

    void remove(Vault vault) {
        Job<Vault> removal = _ -> {
            shell.workspace().vaultList().remove(vault.folder());
            return vault;
        };
        vault.whenLocked(() -> shell.form(TEXTS.get("remove.ask", vault.name()))
                .text(TEXTS.get("remove.ask.about"))
                .submit(TEXTS.get("remove.do"), () -> removal, this::exclude));
    }

    private void create() {
        NewVault.create(shell, (listed, password) -> {
            Vault vault = include(listed);
            shell.go(vault);
            vault.showRecoveryKey(password);
        });
    }

    private void open() {
        NewVault.open(shell, listed -> shell.go(include(listed)));
    }

    private Optional<Vault> find(ListedVault listed) {
        return vaults.stream()
                .filter(vault -> vault.folder().equals(listed.folder()))
                .findAny();
    }

    private Vault include(ListedVault listed) {
        return find(listed).orElseGet(() -> {
            Vault vault = new Vault(shell, unlocking, listed, this::pageOf);
            vaults.add(vault);
            return vault;
        });
    }

    private void exclude(Vault vault) {
        vault.stopWatching();
        vaults.remove(vault);
    }

    private Page pageOf(Vault vault) {
        Tabs page = new Tabs();
        AtomicReference<Tab> files = new AtomicReference<>();
        page.add(
                TEXTS.get("overview"),
                () -> new Overview(shell, this, vault, () -> page.select(requireNonNull(files.get()))).page());
        files.set(page.add(TEXTS.get("files"), () -> filesOf(vault)));
        tabs.forEach(tab -> page.add(tab.title(), () -> tab.page().apply(vault)));
        page.add(TEXTS.get("settings"), () -> new Settings(shell, this, vault).page());
        Label place = Ui.styled(new Label(shell.abbreviate(vault.folder())), "small", Styles.TEXT_MUTED);
        place.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        place.setTooltip(new Tooltip(Names.printable(vault.folder().toString())));
        shell.shortcut("Shortcut+L", () -> {
            if (vault.isUnlocked()) {
                vault.lock(() -> {});
            }
        });
        Page whole = page.under(vault.name(), place);
        return new Page(whole.view(), whole.subscriptions().and(() -> shell.shortcut("Shortcut+L", () -> {})));
    }

    /** The browser goes with the lock, so that no name stays on the screen. */
    private Page filesOf(Vault vault) {
        StackPane holder = new StackPane();
        AtomicReference<Subscription> shown = new AtomicReference<>(Subscription.EMPTY);
        Subscription following = vault.unlocked().subscribe(unlocked -> {
            Page page = unlocked.map(open ->
                            new Browser(shell, vault.name(), open.mount().files(), open.drive()).page())
                    .orElseGet(() -> new Page(noFiles(vault)));
            requireNonNull(shown.getAndSet(page.subscriptions())).unsubscribe();
            holder.getChildren().setAll(page.view());
        });
        return new Page(holder, following.and(() -> requireNonNull(shown.get()).unsubscribe()));
    }

    private static Node noFiles(Vault vault) {
        Button unlock = Ui.styled(Ui.button(TEXTS.get("unlock"), Feather.KEY, vault::unlock), Styles.ACCENT);
        return Ui.styled(Ui.column(Ui.muted(TEXTS.get("files.locked")), unlock), "hero");
    }
}
