package org.cloister.desktop.internal.engine;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.kordamp.ikonli.feather.Feather;

/** Names the engine in use, and on a click says what that protects. */
public final class EngineBadge {
    private static final Texts TEXTS = Texts.of(EngineBadge.class);

    private EngineBadge() {}

    public static Node create(Shell shell) {
        Button badge = Ui.styled(Ui.button("", Feather.CPU, () -> explain(shell)), Styles.FLAT, Styles.SMALL, "quiet");
        shell.jobs()
                .start(
                        _ -> shell.workspace().engine().kind(),
                        kind -> badge.setText(TEXTS.name("badge", kind)),
                        _ -> badge.setText(TEXTS.get("badge.none")));
        return badge;
    }

    private static void explain(Shell shell) {
        record Found(EngineKind inUse, List<Engines.Availability> all) {}
        shell.run(TEXTS.get("title"), _ -> new Found(shell.workspace().engine().kind(), Engines.probe()), found -> {
            Form form = shell.form(TEXTS.name("badge", found.inUse()))
                    .add(Ui.card(
                            Ui.setting(TEXTS.get("cloud"), TEXTS.get("cloud.about")),
                            Ui.setting(TEXTS.get("computer"), TEXTS.name("computer", found.inUse()))));
            found.all().stream()
                    .filter(engine -> engine.kind() == EngineKind.HARDWARE)
                    .flatMap(engine -> engine.problem().stream())
                    .forEach(why -> form.add(Ui.hint(why)));
            form.inform();
        });
    }
}
