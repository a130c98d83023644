package org.cloister.desktop;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Theme;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.usecase.WindowClaim;
import org.cloister.vault.internal.usecase.WindowPlacement;
import org.cloister.vault.internal.usecase.Workspace;
import org.jspecify.annotations.Nullable;

/** Starts the window, or brings forward the one that this profile has open. */
public final class Main {
    /** Held, or its level would be collected with it. JavaFX warns of the class path, which CryptoFS needs. */
    private static final Logger TOOLKIT_LOG = Logger.getLogger("javafx");

    private static final Texts TEXTS = Texts.of(Main.class);

    private Main() {}

    public static void main(String[] args) {
        TOOLKIT_LOG.setLevel(Level.SEVERE);
        Path profile = Workspace.defaultHome(System.getenv());
        try {
            EngineKind engine = engineNamed(requireNonNullElse(System.getenv("CLOISTER_ENGINE"), ""));
            Optional<WindowClaim> claim = WindowClaim.take(profile);
            if (claim.isEmpty()) {
                System.err.println(TEXTS.get("running"));
                return;
            }
            Optional<WindowPlacement> placement = WindowPlacement.of(profile);
            Platform.startup(() -> open(profile, engine, claim.get(), placement));
        } catch (IOException e) {
            fail(Failures.describe(e));
        } catch (RuntimeException e) {
            fail(TEXTS.get("noDisplay", String.valueOf(e.getMessage())));
        }
    }

    private static void open(
            Path profile, @Nullable EngineKind engine, WindowClaim claim, Optional<WindowPlacement> placement) {
        Platform.setImplicitExit(false);
        // By this name a desktop finds the window's menu entry. It would be "java", and no public call changes it.
        com.sun.glass.ui.Application.GetApplication().setName("Cloister");
        Theme.followSystem();
        Stage stage = new Stage();
        Path userHome = Path.of(requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
        MainWindow window = new MainWindow(stage, profile, userHome, engine);
        Thread.currentThread()
                .setUncaughtExceptionHandler(
                        (_, fault) -> window.shell().tell(Trouble.of(fault).explanation()));
        Placement.restore(stage, placement);
        window.shell()
                .jobs()
                .poll(
                        _ -> Optional.of(claim.wasAskedFor()).filter(asked -> asked),
                        _ -> Placement.raise(stage),
                        _ -> {});
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(window)));
        stage.setOnHidden(_ -> Thread.ofPlatform().start(() -> {
            close(window);
            System.exit(0);
        }));
        stage.getIcons().add(Theme.icon());
        stage.show();
    }

    private static void close(MainWindow window) {
        try {
            window.close();
        } catch (IOException | InterruptedException e) {
            System.err.println(Trouble.of(e).message());
        }
    }

    private static @Nullable EngineKind engineNamed(String name) throws CloisterException {
        if (name.isEmpty() || name.equalsIgnoreCase("auto")) {
            return null;
        }
        return Stream.of(EngineKind.values())
                .filter(kind -> kind.toString().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() ->
                        CloisterException.invalidInput(TEXTS.get("noEngine", name, List.of(EngineKind.values()))));
    }

    private static void fail(String message) {
        System.err.println("cloister: " + message);
        System.exit(1);
    }
}
