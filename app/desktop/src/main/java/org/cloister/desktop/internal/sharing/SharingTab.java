package org.cloister.desktop.internal.sharing;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.desktop.internal.teams.SearchList;
import org.cloister.desktop.internal.teams.TeamList;
import org.cloister.desktop.internal.teams.Words;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.Audience;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Sharing;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Who can read a vault, who shared it with them, and who has lost access but may have kept keys. */
public final class SharingTab {
    private static final Texts TEXTS = Texts.of(SharingTab.class);

    private final Shell shell;
    private final TeamList teams;
    private final VaultHandle vault;
    private final VBox content = Ui.column();

    private SharingTab(Shell shell, TeamList teams, VaultHandle vault) {
        this.shell = shell;
        this.teams = teams;
        this.vault = vault;
    }

    public static VaultHandle.Tab of(Shell shell, TeamList teams) {
        return new VaultHandle.Tab(TEXTS.get("sharing"), vault -> new SharingTab(shell, teams, vault).page());
    }

    private Page page() {
        Watch<Audience> watch = shell.workspace().sharing().watchAudience(vault.folder());
        return new Page(
                Ui.scrolling(content),
                shell.jobs()
                        .poll(
                                _ -> watch.poll(),
                                this::show,
                                trouble -> content.getChildren().setAll(trouble.view())));
    }

    private void show(Audience audience) {
        content.getChildren().clear();
        if (audience.hasFormerReaders()) {
            content.getChildren().add(formerReaders(audience));
        }
        List<Node> rows = new ArrayList<>(List.of(Ui.setting(TEXTS.get("owners"), TEXTS.get("owners.why"))));
        audience.shares().forEach(readers -> rows.add(rowOf(readers)));
        Button share = Ui.button(
                TEXTS.get("share"),
                Feather.SHARE_2,
                () -> shell.run(
                        TEXTS.get("share.title", vault.name()),
                        teams.groupsToShareWith(),
                        groups -> ShareForm.start(shell, vault, audience.mode(), groups)));
        Button byPolicy = Ui.button(
                TEXTS.get("policy.share"), Feather.TAG, () -> PolicyForm.start(shell, vault, audience.mode()));
        Button past = Ui.button(TEXTS.get("past"), Feather.CLOCK, new PastReaders(shell, vault)::ask);
        VBox alone = Ui.column(
                Ui.muted(TEXTS.get("alone")),
                Ui.row(
                        Ui.button(TEXTS.get("team.create"), teams::create),
                        Ui.button(TEXTS.get("team.join"), teams::join)));
        content.getChildren()
                .addAll(
                        Ui.heading(TEXTS.get("readers")),
                        Ui.card(rows.toArray(Node[]::new)),
                        Ui.shownWhen(
                                teams.isEmpty().map(none -> !none),
                                new FlowPane(8, 8, Ui.styled(share, Styles.ACCENT), byPolicy, past)),
                        Ui.shownWhen(teams.isEmpty(), alone));
    }

    private Node formerReaders(Audience audience) {
        List<String> who = new ArrayList<>();
        if (!audience.removed().isEmpty()) {
            who.add(TEXTS.get("former.removed", Words.people(audience.removed())));
        }
        if (!audience.unshared().isEmpty()) {
            who.add(TEXTS.get("former.unshared", String.join(", ", audience.unshared())));
        }
        HBox callout = Ui.callout(Ui.Tone.WARNING, String.join(" ", who), TEXTS.get("former.kept"));
        return new VBox(8, callout, Ui.button(TEXTS.get("rekey"), Feather.KEY, vault::rekey));
    }

    private Node rowOf(Audience.Readers readers) {
        VaultInfo.Share share = readers.share();
        Audience.Team team = readers.team();
        String shared =
                TEXTS.get(share.isPolicy() ? "shared.byPolicy" : "shared.by", share.sharedBy(), Ui.time(share.time()));
        Button unshare = Ui.button(TEXTS.get("unshare"), () -> unshare(share, team));
        unshare.setAccessibleText(TEXTS.get("unshare.named", share.name()));
        if (team == null) {
            return Ui.setting(Names.printable(share.name()), shared + " " + TEXTS.get("team.unknown"), unshare);
        }
        String name = TEXTS.get("group", share.name(), team.name());
        if (readers.obstacle() != null) {
            return Ui.setting(name, shared + " " + Wording.forWindow(readers.obstacle()), unshare);
        }
        Button members = Ui.button(Words.members(readers.members().size()), () -> {
            SearchList<Address> list = SearchList.ofPeople(shell, TEXTS.get("members"));
            list.show(readers.members());
            shell.form(name).add(list.view()).inform();
        });
        return Ui.setting(name, shared, members, unshare);
    }

    private void unshare(VaultInfo.Share share, Audience.@Nullable Team team) {
        Path folder = vault.folder();
        Path teamFolder = team == null ? null : team.folder();
        Form form = shell.form(TEXTS.get("unshare.title", share.name()))
                .text(TEXTS.get("unshare.what"))
                .dangerous();
        PasswordInput password = PasswordInput.existing(form, TEXTS.get("password"));
        form.submit(
                TEXTS.get("unshare.do"),
                () -> {
                    Password typed = password.read();
                    return _ -> {
                        try (typed) {
                            Sharing sharing = shell.workspace().sharing();
                            return share.isPolicy()
                                    ? sharing.unshare(folder, typed, teamFolder, Policy.parse(share.name()))
                                    : sharing.unshare(folder, typed, teamFolder, share.name());
                        }
                    };
                },
                _ -> {});
    }
}
