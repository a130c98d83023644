package org.cloister.desktop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.stage.Stage;
import org.cloister.crypto.EngineKind;
import org.cloister.desktop.engine.EngineBadge;
import org.cloister.desktop.shell.Section;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.teams.TeamList;
import org.jspecify.annotations.Nullable;

/** Puts the window together from its parts. */
final class MainWindow {
    static final int MIN_WIDTH = 780;
    static final int MIN_HEIGHT = 560;

    private final Shell shell;

    MainWindow(Stage stage, Path profile, Path userHome, @Nullable EngineKind engine) {
        shell = new Shell(stage, profile, userHome, engine);
        TeamList teams = new TeamList(shell, List::of);
        List<Section> sections = List.of(teams.section());
        shell.furnish(sections, () -> EngineBadge.create(shell));
        stage.setTitle("Cloister");
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
    }

    Shell shell() {
        return shell;
    }

    /** Locks everything. Not for the UI thread. */
    void close() throws IOException, InterruptedException {
        shell.close(() -> {});
    }
}
