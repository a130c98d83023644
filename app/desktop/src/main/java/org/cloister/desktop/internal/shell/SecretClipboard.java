package org.cloister.desktop.internal.shell;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Map;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Lends a secret to the clipboard for a minute. For the UI thread. */
public final class SecretClipboard {
    private static final Texts TEXTS = Texts.of(SecretClipboard.class);

    /** Clipboard managers that know this mark keep no history of what bears it. */
    private static final DataFormat MARK = new DataFormat("x-kde-passwordManagerHint");

    private final PauseTransition loan = new PauseTransition(Duration.minutes(1));
    private final StringProperty lent = new SimpleStringProperty();

    SecretClipboard() {
        loan.setOnFinished(_ -> takeBack());
    }

    public Button copyButton(String label, String secret) {
        Button button = Ui.button(label, Feather.COPY, () -> lend(secret));
        button.textProperty()
                .bind(Bindings.when(lent.isEqualTo(secret))
                        .then(TEXTS.get("copy.brief"))
                        .otherwise(label));
        return button;
    }

    /** What has been copied since stays. */
    public void takeBack() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        if (lent.get() != null && lent.get().equals(clipboard.getString())) {
            clipboard.setContent(Map.of(DataFormat.PLAIN_TEXT, ""));
        }
        lent.set(null);
        loan.stop();
    }

    private void lend(String secret) {
        Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, secret, MARK, ByteBuffer.wrap("secret".getBytes(US_ASCII))));
        lent.set(secret);
        loan.playFromStart();
    }
}
