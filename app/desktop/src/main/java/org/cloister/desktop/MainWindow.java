package org.cloister.desktop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.stage.Stage;
import org.cloister.crypto.EngineKind;
import org.cloister.desktop.internal.engine.EngineBadge;
import org.cloister.desktop.internal.sharing.SharingTab;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Section;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.teams.TeamList;
import org.cloister.desktop.internal.unlock.Unlocking;
import org.cloister.desktop.internal.vaults.VaultsSection;
import org.cloister.vault.internal.usecase.WindowPlacement;
import org.jspecify.annotations.Nullable;

/** Puts the window together from its parts. */
final class MainWindow {
    static final int MIN_WIDTH = 780;
    static final int MIN_HEIGHT = 560;

    private final Shell shell;
    private final Unlocking unlocking;
    private boolean isClosed;

    MainWindow(Stage stage, Path profile, Path userHome, @Nullable EngineKind engine) {
        shell = new Shell(stage, profile, userHome, engine);

        unlocking = new Unlocking(shell);
        VaultsSection vaults = new VaultsSection(shell, unlocking);
        TeamList teams = new TeamList(shell, vaults::all);
        vaults.addTab(SharingTab.of(shell, teams));
        List<Section> sections = List.of(vaults.section(), teams.section());
        shell.furnish(sections, () -> EngineBadge.create(shell));
        vaults.load(teams::load); // In the sidebar's order, since the first place to appear is opened.
        shell.shortcut("Shortcut+Q", this::quit);
        stage.setOnCloseRequest(request -> {
            request.consume();
            quit();
        });
        stage.setTitle(Texts.of(MainWindow.class).get("title"));
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
    }

    Shell shell() {
        return shell;
    }

    /** Locks everything. Not for the UI thread. */
    synchronized void close() throws IOException, InterruptedException {
        if (!isClosed) {
            isClosed = true;
            shell.close(unlocking);
        }
    }

    private void quit() {
        Stage stage = shell.stage();
        WindowPlacement placement = Placement.of(stage);
        Job<Stage> remember = _ -> {
            placement.save(shell.workspace().home());
            return stage;
        };
        unlocking.lockAll(() -> {
            shell.clipboard().takeBack();
            shell.jobs().start(remember, Stage::hide, _ -> stage.hide());
        });
    }
}
