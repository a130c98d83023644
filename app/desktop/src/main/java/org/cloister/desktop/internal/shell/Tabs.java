package org.cloister.desktop.internal.shell;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** Pages under a row of tabs. Each is opened when its tab is chosen, and left with it. */
public final class Tabs {
    private final TabPane pane = Ui.styled(Ui.growing(new TabPane()), "page-tabs");
    private final Map<Tab, Supplier<Page>> pages = new HashMap<>();
    private Subscription shown = Subscription.EMPTY;

    public Tabs() {
        pane.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        pane.getSelectionModel().selectedItemProperty().subscribe((left, chosen) -> {
            shown.unsubscribe();
            if (left != null) {
                left.setContent(null);
            }
            Page page = requireNonNull(pages.get(chosen)).get();
            chosen.setContent(page.view());
            shown = page.subscriptions();
        });
    }

    public Tab add(String title, Supplier<Page> page) {
        Tab tab = new Tab(title);
        pages.put(tab, page);
        pane.getTabs().add(tab);
        return tab;
    }

    public void select(Tab tab) {
        pane.getSelectionModel().select(tab);
    }

    /** The tabs under a title, a line about it, and any controls. */
    public Page under(String title, Node subtitle, Node... controls) {
        HBox header = Ui.styled(Ui.row(Ui.growing(new VBox(2, Ui.title(title), subtitle))), "page-header");
        header.getChildren().addAll(controls);
        return new Page(new VBox(header, pane), () -> shown.unsubscribe());
    }
}
