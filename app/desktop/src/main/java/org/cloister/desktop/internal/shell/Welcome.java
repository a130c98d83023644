package org.cloister.desktop.internal.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.cloister.vault.internal.usecase.SyncFolder;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What an empty window shows: the ways in. */
final class Welcome {
    private static final Texts TEXTS = Texts.of(Welcome.class);

    private Welcome() {}

    static Page page(Shell shell, List<Section> sections, Node footer) {
        VBox ways = new VBox(8);
        MenuButton more = Ui.styled(new MenuButton(TEXTS.get("welcome.more")), Styles.FLAT, Styles.SMALL);
        for (Section section : sections) {
            for (Section.Entrance way : section.entrances()) {
                if (way.welcome() != null) {
                    ways.getChildren().add(button(way, way.welcome()));
                } else {
                    more.getItems().add(Ui.menuItem(way.title(), way.icon(), way.action()));
                }
            }
        }
        Label found = Ui.hint("");
        shell.load(
                _ -> SyncFolder.under(shell.userHome()).stream()
                        .map(SyncFolder::name)
                        .toList(),
                names -> found.setText(names.isEmpty() ? "" : TEXTS.get("welcome.sync", String.join(", ", names))));
        VBox column = Ui.column(
                Ui.styled(new StackPane(new FontIcon(Feather.SHIELD)), "emblem"),
                Ui.title(TEXTS.get("welcome")),
                Ui.muted(TEXTS.get("welcome.about")),
                ways,
                more,
                found,
                footer);
        return new Page(new StackPane(Ui.styled(column, "welcome")));
    }

    private static Button button(Section.Entrance way, String sentence) {
        VBox words = new VBox(
                2,
                Ui.styled(new Label(way.title()), Styles.TEXT_BOLD),
                Ui.styled(new Label(sentence), "small", Styles.TEXT_MUTED));
        HBox content = new HBox(14, new FontIcon(way.icon()), words);
        content.setAlignment(Pos.CENTER_LEFT);
        Button button = Ui.styled(Ui.button("", way.action()), "way");
        button.setGraphic(content);
        button.setAccessibleText(way.title());
        button.setAccessibleHelp(sentence);
        button.setMaxWidth(Double.MAX_VALUE);
        return button;
    }
}
