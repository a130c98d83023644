package org.cloister.desktop.internal.shell;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.util.Subscription;
import org.cloister.crypto.EngineKind;
import org.cloister.vault.internal.usecase.Workspace;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What every part of the window works with. It is for the UI thread, and its workspace is for jobs. */
public final class Shell {
    private static final int MOST_NOTICES = 2;
    private static final Texts TEXTS = Texts.of(Shell.class);

    private final Stage stage;
    private final Path userHome;
    private final Workspace workspace;
    private final Jobs jobs = new Jobs();
    private final SecretClipboard clipboard = new SecretClipboard();
    private final BorderPane frame = Ui.styled(new BorderPane(), "frame");
    private final StackPane root = new StackPane(frame);
    private final Sheets sheets = new Sheets(root);
    private final VBox notices = Ui.styled(new VBox(), "notices");
    private final ObjectProperty<@Nullable Place> chosen = new SimpleObjectProperty<>();
    private Subscription shown = Subscription.EMPTY;

    /** The engine is null for the best one here. */
    public Shell(Stage stage, Path profile, Path userHome, @Nullable EngineKind engine) {
        this.stage = stage;
        this.userHome = userHome;
        Scene scene = new Scene(root);
        scene.getStylesheets().add(Theme.stylesheet());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER && key.getTarget() instanceof Button focused) {
                key.consume();
                focused.fire();
            }
        });
        stage.setScene(scene);
        this.workspace = new Workspace(profile, engine, new WindowUser(this), InstantSource.system());
    }

    /** Fills the window. The footer goes under the sidebar, and under the welcome while there is none. */
    public void furnish(List<Section> sections, Supplier<Node> footer) {
        BorderPane content = new BorderPane();
        content.setMinSize(0, 0);
        content.setBottom(notices);
        frame.setMinSize(0, 0);
        frame.setLeft(new Sidebar(sections, chosen, notices.getChildren()::clear).view(footer.get()));
        frame.setCenter(content);
        chosen.subscribe(place -> {
            shown.unsubscribe();
            Page page = place == null ? Welcome.page(this, sections, footer.get()) : place.open();
            shown = page.subscriptions();
            content.setCenter(page.view());
        });
    }

    public Workspace workspace() {
        return workspace;
    }

    public Jobs jobs() {
        return jobs;
    }

    public SecretClipboard clipboard() {
        return clipboard;
    }

    /** The owner of a file chooser. */
    public Stage stage() {
        return stage;
    }

    public Path userHome() {
        return userHome;
    }

    /** A path for reading, with a tilde for the user's home. */
    public String abbreviate(Path path) {
        return Names.printable(
                (path.startsWith(userHome) ? Path.of("~").resolve(userHome.relativize(path)) : path).toString());
    }

    /** Shows a place that its section holds. */
    public void go(Place place) {
        chosen.set(place);
    }

    public Form form(String title) {
        return new Form(sheets, jobs, title);
    }

    /** Runs a job behind a dialog with progress and Cancel, and reports its failure. */
    public <T> void run(String title, Job<T> job, Consumer<T> done) {
        run(title, job, done, this::report);
    }

    public <T> void run(String title, Job<T> job, Consumer<T> done, Consumer<Trouble> failed) {
        form(title).run(job, done, failed);
    }

    /** Runs a quick job unseen, and reports its failure. */
    public <T> void load(Job<T> job, Consumer<T> done) {
        jobs.start(job, done, this::report);
    }

    /** Says nothing of a job that the user cancelled. */
    public void report(Trouble trouble) {
        if (trouble.kind() != Trouble.Kind.CANCELLED) {
            Form form = form(trouble.title()).text(trouble.explanation());
            if (trouble.kind() == Trouble.Kind.FAULT) {
                form.add(Ui.copyButton(trouble.message()));
            }
            form.inform(TEXTS.get("close"));
        }
    }

    /** Shows a sentence under the page, until it is dismissed, newer ones push it out, or the user goes elsewhere. */
    public void tell(String message) {
        HBox notice = Ui.callout(Ui.Tone.INFO, message);
        notice.setUserData(message);
        notice.getChildren()
                .add(Ui.iconButton(
                        TEXTS.get("dismiss"),
                        Feather.X,
                        () -> notices.getChildren().remove(notice)));
        notices.getChildren().removeIf(old -> message.equals(old.getUserData()));
        notices.getChildren().add(notice);
        notices.getChildren().remove(0, Math.max(0, notices.getChildren().size() - MOST_NOTICES));
    }

    public void retract(Predicate<String> notice) {
        notices.getChildren().removeIf(shown -> notice.test((String) shown.getUserData()));
    }

    public Optional<Path> chooseFolder(String title) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(userHome.toFile());
        return Optional.ofNullable(chooser.showDialog(stage)).map(File::toPath);
    }

    /** The second is {@link FileChooser#showOpenDialog} or {@link FileChooser#showSaveDialog}. */
    public Optional<Path> chooseFile(String title, BiFunction<FileChooser, Stage, @Nullable File> show) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(userHome.toFile());
        return Optional.ofNullable(show.apply(chooser, stage)).map(File::toPath);
    }

    /** Runs an action on a key, except while a dialog is open. */
    public void shortcut(String keys, Runnable action) {
        stage.getScene().getAccelerators().put(KeyCombination.valueOf(keys), () -> {
            if (!sheets.isAnyOpen()) {
                action.run();
            }
        });
    }

    /** Cancels every job, closes what the workspace opened, and wipes every key. Not for the UI thread. */
    public void close(Closeable opened) throws IOException, InterruptedException {
        try (workspace;
                opened) {
            jobs.stop();
        }
    }
}
