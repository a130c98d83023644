package org.cloister.desktop.internal.teams;

import atlantafx.base.theme.Styles;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Ui;
import org.jspecify.annotations.Nullable;

/** A list's row: a title, which is cut short if need be and whole in its tooltip, and a detail. */
final class Row<T> extends ListCell<T> {
    private final Function<T, String> titleOf;
    private final Function<T, String> detailOf;
    private final Label title = Ui.growing(new Label());
    private final Label detail = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
    private final VBox line;
    private final Tooltip whole = new Tooltip();

    Row(Function<T, String> titleOf, Function<T, String> detailOf, boolean inTwoLines) {
        this.titleOf = titleOf;
        this.detailOf = detailOf;
        line = inTwoLines ? new VBox(title, detail) : new VBox(Ui.row(title, detail));
        line.setAlignment(Pos.CENTER_LEFT);
        detail.setMinWidth(inTwoLines ? 0 : Region.USE_PREF_SIZE);
        title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS); // The end of an address says whose it is.
        whole.setWrapText(true);
        whole.setMaxWidth(480);
        whole.textProperty()
                .bind(
                        inTwoLines
                                ? title.textProperty().concat("\n").concat(detail.textProperty())
                                : title.textProperty());
        title.setTooltip(whole);
        detail.setTooltip(whole);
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
