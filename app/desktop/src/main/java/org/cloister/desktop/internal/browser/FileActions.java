package org.cloister.desktop.internal.browser;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.TextField;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Sentences;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.files.CopyResult;
import org.cloister.vault.internal.usecase.files.LocalFolder;
import org.cloister.vault.internal.usecase.files.VaultFiles;

/** What the browser does to files. Nothing is replaced or deleted without a question. */
final class FileActions {
    private interface Step<T> {
        void run(T item) throws IOException;
    }

    private static final Texts TEXTS = Texts.of(FileActions.class);
    private static final int NAMED = 5;

    private final Shell shell;
    private final VaultFiles files;
    private final FolderView view;
    private final Set<Form> forms = new HashSet<>();

    FileActions(Shell shell, VaultFiles files, FolderView view) {
        this.shell = shell;
        this.files = files;
        this.view = view;
    }

    /** A form that goes with the browser, so that no name stays on the screen once the vault has locked. */
    Form form(String title) {
        Form form = shell.form(title);
        forms.add(form);
        return form.onClose(() -> forms.remove(form));
    }

    void close() {
        List.copyOf(forms).forEach(Form::close);
    }

    void put(List<Path> sources, String folder) {
        List<String> names = sources.stream()
                .map(source -> String.valueOf(source.getFileName()))
                .toList();
        replacing(
                _ -> taken(folder, names),
                () -> run("adding", meter -> {
                    List<String> notes = new ArrayList<>();
                    for (Path source : sources) {
                        notes.addAll(notesOf(files.put(source, folder, CopyOptions.DEFAULT, meter)));
                    }
                    return notes;
                }));
    }

    void get(List<VaultEntry> entries, Path folder) {
        List<String> names = namesOf(entries);
        replacing(
                _ -> names.stream().filter(new LocalFolder(folder)::has).toList(),
                () -> run("saving", meter -> {
                    List<String> notes = new ArrayList<>();
                    for (VaultEntry entry : entries) {
                        notes.addAll(notesOf(files.get(entry.path(), folder, CopyOptions.DEFAULT, meter)));
                    }
                    if (notes.isEmpty()) {
                        Platform.runLater(() -> shell.tell(TEXTS.get("saved", shell.abbreviate(folder))));
                    }
                    return notes;
                }));
    }

    void move(List<VaultEntry> entries, String folder) {
        replacing(
                _ -> taken(folder, namesOf(entries)),
                () -> run("moving", each(entries, entry -> files.move(entry.path(), folder))));
    }

    void delete(List<VaultEntry> entries) {
        form(TEXTS.get("delete.ask", entries.size()))
                .text(listed(namesOf(entries)))
                .text(TEXTS.get(
                        entries.stream().anyMatch(entry -> entry.type() == VaultEntry.Type.DIR)
                                ? "delete.folders"
                                : "delete.about"))
                .dangerous()
                .confirm(
                        TEXTS.get("delete.do"),
                        () -> run("deleting", each(entries, entry -> files.remove(entry.path(), true))));
    }

    void newFolder() {
        askName("folder", "", path -> files.mkdir(path, false));
    }

    void rename(VaultEntry entry) {
        askName("rename", FolderView.nameOf(entry), path -> files.move(entry.path(), path));
    }

    private void askName(String task, String initial, Step<String> step) {
        TextField field = new TextField(initial);
        String folder = view.path.get();
        form(TEXTS.get(task))
                .field(TEXTS.get("name"), field)
                .<String>submit(
                        TEXTS.get(task + ".do"),
                        () -> {
                            String name = Names.read(field);
                            return _ -> {
                                if (!name.equals(initial.strip())) {
                                    if (files.exists(FolderView.child(folder, name))) {
                                        throw CloisterException.invalidInput(TEXTS.get("taken", name));
                                    }
                                    step.run(FolderView.child(folder, name));
                                }
                                return name;
                            };
                        },
                        _ -> view.refresh());
    }

    private void replacing(Job<List<String>> clashes, Runnable action) {
        shell.load(clashes, names -> {
            if (names.isEmpty()) {
                action.run();
            } else {
                form(TEXTS.get("replace.ask", names.size()))
                        .text(listed(names))
                        .text(TEXTS.get("replace.about"))
                        .dangerous()
                        .confirm(TEXTS.get("replace.do"), action);
            }
        });
    }

    /** The job returns what the user should know. One that stops halfway has changed the folder too. */
    private void run(String task, Job<List<String>> job) {
        shell.run(
                TEXTS.get(task),
                job,
                notes -> {
                    view.refresh();
                    if (!notes.isEmpty()) {
                        Form form = form(TEXTS.get("notes"));
                        Sentences.addTo(form, TEXTS.get("notes"), notes);
                        form.inform();
                    }
                },
                trouble -> {
                    view.refresh();
                    shell.report(trouble);
                });
    }

    private List<String> taken(String folder, List<String> names) throws IOException {
        List<String> taken = new ArrayList<>();
        for (String name : names) {
            if (files.exists(FolderView.child(folder, name))) {
                taken.add(name);
            }
        }
        return taken;
    }

    private static Job<List<String>> each(List<VaultEntry> entries, Step<VaultEntry> step) {
        return _ -> {
            for (VaultEntry entry : entries) {
                step.run(entry);
            }
            return List.of();
        };
    }

    private static List<String> notesOf(CopyResult result) {
        return Stream.concat(result.problems().stream().map(Problem::message), result.notes().stream())
                .toList();
    }

    private static List<String> namesOf(List<VaultEntry> entries) {
        return entries.stream().map(FolderView::nameOf).toList();
    }

    private static String listed(List<String> lines) {
        String first = lines.stream().limit(NAMED).map(Names::printable).collect(Collectors.joining("\n"));
        return lines.size() <= NAMED ? first : first + "\n" + TEXTS.get("more", lines.size() - NAMED);
    }
}
