package org.cloister.desktop.internal.shell;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.cloister.vault.internal.model.Progress;

/** A bar, which has no end until the job reports how far it has come. */
final class ProgressView {
    private static final Texts TEXTS = Texts.of(ProgressView.class);

    private final ProgressBar bar = Ui.styled(Ui.growing(new ProgressBar()), Styles.SMALL);
    private final Label count = Ui.hint(TEXTS.get("working"));

    Node view() {
        count.setLabelFor(bar);
        return new VBox(6, bar, count);
    }

    void show(Progress now) {
        bar.setProgress((now.bytes() + now.files()) / Math.max(1.0, (double) (now.totalBytes() + now.totalFiles())));
        count.setText(
                TEXTS.get("progress", now.files(), now.totalFiles(), Ui.size(now.bytes()), Ui.size(now.totalBytes())));
    }
}
