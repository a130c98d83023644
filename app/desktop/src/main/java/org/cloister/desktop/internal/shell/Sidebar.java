package org.cloister.desktop.internal.shell;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The sections' places, of which one is chosen, over the menu that adds to them. */
final class Sidebar {
    private static final Texts TEXTS = Texts.of(Sidebar.class);

    private final ObjectProperty<@Nullable Place> chosen;
    private final List<Section> sections;
    private final VBox list = Ui.styled(new VBox(), "places");
    private final Map<Place, ToggleButton> buttons = new LinkedHashMap<>();
    private final ToggleGroup group = new ToggleGroup();
    private final BooleanProperty hasPlaces = new SimpleBooleanProperty();

    /** The last is run when the user picks another place. */
    Sidebar(List<Section> sections, ObjectProperty<@Nullable Place> chosen, Runnable leaving) {
        this.sections = sections;
        this.chosen = chosen;
        sections.forEach(section -> section.places().subscribe(this::fill));
        chosen.subscribe(_ -> group.selectToggle(buttons.get(chosen.get())));
        group.selectedToggleProperty().subscribe((_, toggle) -> {
            if (toggle != null && toggle.getUserData() instanceof Place place && !place.equals(chosen.get())) {
                leaving.run();
                chosen.set(place);
            }
        });
        fill();
    }

    Node view(Node footer) {
        MenuButton add = Ui.growing(new MenuButton(TEXTS.get("add"), new FontIcon(Feather.PLUS)));
        add.setPopupSide(Side.TOP);
        sections.stream()
                .flatMap(section -> section.entrances().stream())
                .forEach(way -> add.getItems().add(Ui.menuItem(way.title(), way.icon(), way.action())));
        ScrollPane scroll = Ui.growing(new ScrollPane(list));
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        VBox bottom = Ui.styled(new VBox(6, Ui.row(add), footer), "footer");
        return Ui.shownWhen(hasPlaces, Ui.styled(new VBox(scroll, bottom), "sidebar"));
    }

    private void fill() {
        Map<Place, ToggleButton> before = new HashMap<>(buttons);
        buttons.clear();
        List<Node> rows = new ArrayList<>();
        for (Section section : sections) {
            if (!section.places().isEmpty()) {
                rows.add(Ui.heading(section.heading()));
            }
            for (Place place : section.places()) {
                buttons.put(place, before.containsKey(place) ? before.remove(place) : buttonFor(place));
                rows.add(buttons.get(place));
            }
        }
        before.values().forEach(gone -> gone.setToggleGroup(null));
        list.getChildren().setAll(rows);
        hasPlaces.set(!buttons.isEmpty());
        if (!buttons.containsKey(chosen.get())) {
            chosen.set(buttons.keySet().stream().findFirst().orElse(null));
        }
    }

    private ToggleButton buttonFor(Place place) {
        FontIcon icon = new FontIcon();
        icon.iconCodeProperty().bind(place.icon());
        Label summary = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
        summary.textProperty().bind(place.summary());
        HBox content = new HBox(10, icon, Ui.growing(new VBox(1, new Label(place.name()), summary)));
        content.setAlignment(Pos.CENTER_LEFT);
        ToggleButton button = new ToggleButton("", Ui.styled(content, "content")) {
            @Override
            public void fire() {
                setSelected(true);
            }
        };
        button.accessibleTextProperty().bind(place.summary().map(state -> place.name() + ", " + state));
        button.setUserData(place);
        button.setToggleGroup(group);
        button.getStyleClass().setAll("place");
        button.setMaxWidth(Double.MAX_VALUE);
        return button;
    }
}
