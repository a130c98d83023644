package org.cloister.desktop.teams;

import atlantafx.base.theme.Styles;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.cloister.desktop.shell.Names;
import org.cloister.desktop.shell.Ui;
import org.jspecify.annotations.Nullable;

/** A list's row of one line: a title, which is cut short if need be and whole in its tooltip, and a detail. */
final class Row<T> extends ListCell<T> {
    private final Function<T, String> titleOf;
    private final Function<T, String> detailOf;
    private final Label title = Ui.growing(new Label());
    private final Label detail = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
    private final HBox line = Ui.row(title, detail);
    private final Tooltip whole = new Tooltip();

    Row(Function<T, String> titleOf, Function<T, String> detailOf) {
        this.titleOf = titleOf;
        this.detailOf = detailOf;
        detail.setMinWidth(Region.USE_PREF_SIZE);
        title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS); // The end of an address says whose it is.
        whole.setWrapText(true);
        whole.setMaxWidth(480);
        whole.textProperty().bind(title.textProperty());
        title.setTooltip(whole);
        setPrefWidth(0); // Or a long title makes the list scroll sideways.
    }

    @Override
    protected void updateItem(@Nullable T item, boolean empty) {
        super.updateItem(item, empty);
        title.setText(item == null ? "" : Names.printable(titleOf.apply(item)));
        detail.setText(item == null ? "" : detailOf.apply(item));
        setAccessibleText((title.getText() + " " + detail.getText()).strip());
        setGraphic(item == null ? null : line);
    }
}
