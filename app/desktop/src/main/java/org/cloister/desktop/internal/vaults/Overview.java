package org.cloister.desktop.internal.vaults;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.desktop.internal.check.Checkup;
import org.cloister.desktop.internal.keys.RecoveryKeys;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Opener;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.desktop.internal.unlock.Unlocked;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A vault's state, the one or two things to do about it, and what kind of vault it is. */
final class Overview {
    private static final Texts TEXTS = Texts.of(Overview.class);

    private final Shell shell;
    private final VaultsSection section;
    private final Vault vault;
    private final Runnable showFiles;

    Overview(Shell shell, VaultsSection section, Vault vault, Runnable showFiles) {
        this.shell = shell;
        this.section = section;
        this.vault = vault;
        this.showFiles = showFiles;
    }

    Page page() {
        VBox hero = Ui.styled(Ui.column(), "hero");
        VBox facts = Ui.column();
        VBox warning = new VBox();
        warning.managedProperty().bind(Bindings.isNotEmpty(warning.getChildren()));
        Runnable draw = () -> hero.getChildren().setAll(hero());
        draw.run();
        return new Page(
                Ui.scrolling(hero, warning, facts),
                Subscription.combine(
                        vault.state().subscribe((_, _) -> draw.run()),
                        vault.sighting().map(Sighting::trouble).subscribe((_, _) -> draw.run()),
                        vault.info()
                                .subscribe(info -> facts.getChildren()
                                        .setAll(info.map(Overview::facts).stream()
                                                .toList())),
                        vault.sighting()
                                .map(now -> now.mounted().map(MountStatus::readOnlyBecause))
                                .subscribe(why -> warning.getChildren()
                                        .setAll(why.map(Overview::readOnly).stream()
                                                .toList()))));
    }

    private List<Node> hero() {
        Vault.State state = vault.state().getValue();
        Node emblem = Ui.styled(
                new StackPane(new FontIcon(state.icon)), "emblem", state.name().toLowerCase(Locale.ROOT));
        List<Button> buttons = buttons(state);
        if (state != Vault.State.SYNCING) { // Then it is best to wait.
            Ui.styled(buttons.getFirst(), Styles.ACCENT);
        }
        HBox row = Ui.row(buttons.toArray(Node[]::new));
        row.setAlignment(Pos.CENTER);
        Label headline = Ui.styled(new Label(TEXTS.name("headline", state)), "headline");
        return List.of(emblem, Ui.styled(new VBox(4, headline, Ui.muted(sentence(state))), "words"), row);
    }

    private String sentence(Vault.State state) {
        Sighting now = vault.sighting().getValue();
        return switch (state) {
            case LOCKED, GONE -> TEXTS.name("sentence", state);
            case ELSEWHERE ->
                TEXTS.get(
                        "sentence.elsewhere",
                        now.mountedElsewhere().orElseThrow().place());
            case SYNCING, TROUBLED -> now.trouble().orElseThrow().explanation();
            case UNLOCKED ->
                switch (vault.unlocked().getValue().orElseThrow().target()) {
                    case MountOptions.Folder(Path drive) -> TEXTS.get("sentence.drive", shell.abbreviate(drive));
                    case MountOptions.WebDav _ -> TEXTS.get("sentence.webdav");
                    case MountOptions.Nowhere _ -> TEXTS.get("sentence.window");
                };
        };
    }

    private List<Button> buttons(Vault.State state) {
        Button lock = Ui.button(TEXTS.get("lock"), Feather.LOCK, () -> vault.lock(() -> {}));

        Button check = Ui.button(TEXTS.get("check"), Feather.ACTIVITY, new Checkup(shell, vault)::start);
        return switch (state) {
            case LOCKED -> List.of(Ui.button(TEXTS.get("unlock"), Feather.KEY, vault::unlock));
            case UNLOCKED -> List.of(reveal(vault.unlocked().getValue().orElseThrow()), lock);
            case ELSEWHERE -> List.of(lock);
            case GONE ->
                List.of(
                        Ui.button(TEXTS.get("locate"), Feather.SEARCH, () -> section.locate(vault)),
                        Ui.button(TEXTS.get("remove"), () -> section.remove(vault)));
            case SYNCING, TROUBLED ->
                List.of(check, Ui.button(TEXTS.get("recover"), () -> RecoveryKeys.recover(shell, vault)));
        };
    }

    private Button reveal(Unlocked unlocked) {
        return switch (unlocked.target()) {
            case MountOptions.Folder(Path drive) ->
                Ui.button(TEXTS.get("reveal"), Feather.HARD_DRIVE, () -> Opener.open(shell, drive));
            case MountOptions.Nowhere _ -> Ui.button(TEXTS.get("browse"), Feather.FOLDER, showFiles);
            case MountOptions.WebDav _ ->
                shell.clipboard()
                        .copyButton(TEXTS.get("address"), unlocked.mount().address());
        };
    }

    private static Node facts(VaultInfo info) {
        String groups = info.shares().stream().map(VaultInfo.Share::name).collect(Collectors.joining(", "));
        boolean byPolicy = info.shares().stream().anyMatch(VaultInfo.Share::isPolicy);
        return Ui.card(
                Ui.setting(TEXTS.name("mode", info.mode()), TEXTS.name("mode.about", info.mode())),
                Ui.setting(
                        TEXTS.get(
                                byPolicy ? "shared.byPolicy" : "shared",
                                info.shares().size()),
                        groups.isEmpty() ? TEXTS.get("shared.not") : Names.printable(groups)));
    }

    private static Node readOnly(String why) {
        return Ui.callout(Ui.Tone.WARNING, TEXTS.get("readOnly"), Wording.forWindow(why));
    }
}
