package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Selection;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Watch;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A list of any length under a search field. Only the rows in view have nodes, and searching is a job. */
public final class SearchList<T> {
    /**
     * How an item shows, and is found.
     *
     * @param words all that a search looks through; called off the UI thread
     */
    public record Look<T>(Function<T, String> title, Function<T, String> detail, Function<T, Stream<String>> words) {}

    private static final int ROW_HEIGHT = 30;
    private static final int TALL_ROW_HEIGHT = 46;

    private final Shell shell;
    private final Look<T> look;
    private final CustomTextField search = new CustomTextField();
    private final ListView<T> list = Ui.growing(new ListView<>());
    private final Label count = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
    private final Label placeholder = Ui.muted(TEXTS.get("loading"));
    private final VBox view;
    private String whenEmpty = TEXTS.get("nobody");
    private List<T> all = List.of();
    private boolean isSearching;

    public SearchList(Shell shell, String name, Look<T> look) {
        this.shell = shell;
        this.look = look;
        search.setLeft(new FontIcon(Feather.SEARCH));
        search.setPromptText(TEXTS.get("search"));
        search.setAccessibleText(TEXTS.get("search.in", name));
        search.textProperty().subscribe(this::filter);
        list.setAccessibleText(name);
        list.getStyleClass().add("long");
        list.setFixedCellSize(ROW_HEIGHT);
        list.setPrefHeight(5 * ROW_HEIGHT + 4);
        list.setPlaceholder(placeholder);
        list.setCellFactory(_ -> new Row<>(look.title(), look.detail(), false));
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        count.setMinWidth(Region.USE_PREF_SIZE);
        view = Ui.growing(new VBox(8, Ui.row(Ui.growing(search), count), list));
        view.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume(); // After a search, it must not agree to the form that shows the list.
            }
        });
    }

    public static SearchList<Address> ofPeople(Shell shell, String name) {
        return new SearchList<>(shell, name, new Look<>(Address::text, _ -> "", each -> Stream.of(each.text())));
    }

    public Node view() {
        return view;
    }

    public void show(List<T> items) {
        all = items;
        filter();
    }

    /** Shows what a watch finds, in place of what it showed, until unsubscribed. */
    public Subscription follow(Watch<List<T>> watch) {
        return follow(_ -> watch.poll());
    }

    Subscription follow(Job<Optional<List<T>>> news) {
        clear(TEXTS.get("loading"));
        return shell.jobs().poll(news, this::show, trouble -> clear(trouble.explanation()));
    }

    /** Puts each detail under its title, for details that can be long. */
    public SearchList<T> inTwoLines() {
        list.setFixedCellSize(TALL_ROW_HEIGHT);
        list.setPrefHeight(3 * TALL_ROW_HEIGHT + 4);
        list.setCellFactory(_ -> new Row<>(look.title(), look.detail(), true));
        return this;
    }

    SearchList<T> whenEmpty(String sentence) {
        whenEmpty = sentence;
        return this;
    }

    /** A button that acts on the selected rows. */
    Button button(String label, Ikon icon, Consumer<List<T>> action) {
        return button(label, icon, chosen -> !chosen.isEmpty(), action);
    }

    /** The same, for only some selections. */
    Button button(String label, Ikon icon, Predicate<List<T>> applies, Consumer<List<T>> action) {
        Button button = Ui.button(label, icon, () -> action.accept(selection()));
        MultipleSelectionModel<T> model = list.getSelectionModel();
        button.disableProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> !applies.test(model.getSelectedItems()),
                        model.getSelectedIndices(),
                        list.itemsProperty()));
        return button;
    }

    /** The same, which the Delete key presses too. */
    Button removeButton(String label, Consumer<List<T>> action) {
        Button button = button(label, Feather.USER_MINUS, action);
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.DELETE) {
                button.fire();
            }
        });
        return button;
    }

    /** A button that acts on one row, as Enter and a double click then do. The first row starts out selected. */
    Button openButton(String label, Ikon icon, Consumer<T> action) {
        list.getSelectionModel().setSelectionMode(SelectionMode.SINGLE);
        Button button = Ui.button(
                label, icon, () -> action.accept(list.getSelectionModel().getSelectedItem()));
        button.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                button.fire();
            }
        });
        list.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                button.fire();
            }
        });
        return button;
    }

    List<T> selection() {
        return list.getSelectionModel().getSelectedIndices().stream()
                .map(list.getItems()::get)
                .toList();
    }

    private void clear(String why) {
        all = List.of();
        present(all);
        placeholder.setText(why);
    }

    /** One search at a time; what changes meanwhile is searched next. */
    private void filter() {
        String typed = search.getText();
        List<T> items = all;
        if (typed.isBlank()) {
            present(items);
        } else if (!isSearching) {
            isSearching = true;
            shell.load(_ -> matching(items, fold(typed.strip())), found -> {
                isSearching = false;
                if (typed.equals(search.getText()) && items.equals(all)) {
                    present(found);
                } else {
                    filter();
                }
            });
        }
    }

    private List<T> matching(List<T> items, String wanted) {
        return items.stream()
                .filter(item ->
                        look.words().apply(item).anyMatch(text -> fold(text).contains(wanted)))
                .toList();
    }

    private void present(List<T> found) {
        Selection.keep(
                list.getSelectionModel(),
                found,
                item -> item,
                () -> list.setItems(FXCollections.observableList(found)));
        if (list.getSelectionModel().getSelectionMode() == SelectionMode.SINGLE
                && list.getSelectionModel().isEmpty()) {
            list.getSelectionModel().selectFirst();
        }
        placeholder.setText(all.isEmpty() ? whenEmpty : TEXTS.get("search.none"));
        count.setText(
                all.isEmpty()
                        ? ""
                        : TEXTS.get(found.size() == all.size() ? "count.all" : "count.some", found.size(), all.size()));
    }

    private static String fold(String text) {
        return Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    }
}
