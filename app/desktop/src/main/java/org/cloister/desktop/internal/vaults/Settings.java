package org.cloister.desktop.internal.vaults;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import javafx.util.Subscription;
import org.cloister.desktop.internal.check.Checkup;
import org.cloister.desktop.internal.keys.NewKeys;
import org.cloister.desktop.internal.keys.RecoveryKeys;
import org.cloister.desktop.internal.keys.Rollbacks;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.VaultMode;
import org.jspecify.annotations.Nullable;

/** How a vault unlocks, and what is done to it now and then. */
final class Settings {
    private static final Texts TEXTS = Texts.of(Settings.class);
    private static final List<Long> IDLE_MINUTES = List.of(0L, 1L, 5L, 15L, 30L, 60L, 240L);

    private final Shell shell;
    private final VaultsSection section;
    private final Vault vault;

    Settings(Shell shell, VaultsSection section, Vault vault) {
        this.shell = shell;
        this.section = section;
        this.vault = vault;
    }

    Page page() {
        VBox keychain = new VBox();
        VBox upkeep = new VBox();
        return new Page(
                Ui.scrolling(
                        Ui.heading(TEXTS.get("unlocking")),
                        unlocking(),
                        Ui.heading(TEXTS.get("keys")),
                        keychain,
                        Ui.heading(TEXTS.get("upkeep")),
                        upkeep),
                Subscription.combine(
                        vault.sighting()
                                .map(now -> now.listed().inKeychain())
                                .subscribe(kept -> keychain.getChildren().setAll(keys(kept))),
                        vault.info().subscribe(info -> upkeep.getChildren().setAll(upkeep(info)))));
    }

    private Node unlocking() {
        ListedVault listed = vault.sighting().getValue().listed();
        return Ui.card(
                choice(
                        "outlet",
                        ListedVault.Outlet.offered(),
                        listed.outlet(),
                        outlet -> TEXTS.name("outlet", outlet),
                        outlet -> now -> now.withOutlet(outlet)),
                choice(
                        "idle",
                        IDLE_MINUTES,
                        requireNonNullElse(listed.idle(), Duration.ZERO).toMinutes(),
                        minutes -> TEXTS.get("idle.minutes", minutes),
                        minutes -> now -> now.withIdle(minutes == 0 ? null : Duration.ofMinutes(minutes))));
    }

    private Node keys(boolean inKeychain) {
        List<Node> rows = new ArrayList<>(List.of(
                action("password", new NewKeys(shell, vault)::changePassword),
                action("recoveryKey", () -> RecoveryKeys.ask(shell, vault)),
                action("rekey", vault::rekey)));
        if (inKeychain) {
            Job<String> forget = _ -> {
                shell.workspace().keychain().forget(vault.folder());
                return TEXTS.get("keychain.forgotten", vault.name());
            };
            rows.addFirst(action("keychain", () -> shell.run(TEXTS.get("keychain.title"), forget, shell::tell)));
        }
        return Ui.card(rows.toArray(Node[]::new));
    }

    private Node upkeep(Optional<VaultInfo> info) {
        NewKeys keys = new NewKeys(shell, vault);
        List<Node> rows = new ArrayList<>(List.of(action("health", new Checkup(shell, vault)::start)));
        info.ifPresent(known -> {
            VaultMode other = known.mode() == VaultMode.V1 ? VaultMode.SGX : VaultMode.V1;
            if (known.isOldFormat()) {
                rows.add(action("upgrade", keys::upgrade));
            }
            Rollbacks rollbacks = new Rollbacks(shell, vault);
            if (known.isProtected()) {
                rows.add(action("reset", rollbacks::reset));
            } else if (known.mode() == VaultMode.SGX) {
                rows.add(action("protect", rollbacks::protect));
            }
            rows.add(action("convert." + other, () -> keys.convert(other)));
        });
        rows.add(action("unlist", () -> section.remove(vault)));
        return Ui.card(rows.toArray(Node[]::new));
    }

    private static Node action(String key, Runnable action) {
        Button button = Ui.button(TEXTS.get(key + ".button"), action);
        button.setAccessibleHelp(TEXTS.get(key + ".about"));
        return Ui.setting(TEXTS.get(key + ".title"), TEXTS.get(key + ".about"), button);
    }

    private <T> Node choice(
            String key,
            List<T> values,
            T present,
            Function<T, String> name,
            Function<T, UnaryOperator<ListedVault>> change) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(values));
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : name.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("the box is not editable");
            }
        });
        box.setValue(present);
        box.setMinWidth(190);
        box.setAccessibleText(TEXTS.get(key + ".title"));
        box.valueProperty()
                .subscribe((_, value) -> shell.load(
                        _ -> shell.workspace().vaultList().change(vault.folder(), change.apply(value)), _ -> {
                            if (vault.isUnlocked()) {
                                shell.tell(TEXTS.get("nextUnlock", vault.name()));
                            }
                        }));
        return Ui.setting(TEXTS.get(key + ".title"), TEXTS.get(key + ".about"), box);
    }
}
