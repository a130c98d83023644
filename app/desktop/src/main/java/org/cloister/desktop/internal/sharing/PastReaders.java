package org.cloister.desktop.internal.sharing;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.teams.SearchList;
import org.cloister.vault.internal.usecase.Access;
import org.cloister.vault.internal.usecase.Period;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.jspecify.annotations.Nullable;

/** Who could read a vault at a chosen date, and through which group or policy. */
final class PastReaders {
    private static final Texts TEXTS = Texts.of(PastReaders.class);

    private record Line(String through, Access.Reader reader) {}

    private final Shell shell;
    private final VaultHandle vault;
    private final TextField date = new TextField();

    PastReaders(Shell shell, VaultHandle vault) {
        this.shell = shell;
        this.vault = vault;
    }

    void ask() {
        Path folder = vault.folder();
        shell.form(TEXTS.get("past.title", vault.name()))
                .add(new VBox(5, Ui.labelled(TEXTS.get("past.date"), date), Ui.hint(TEXTS.get("past.date.how"))))
                .submit(
                        TEXTS.get("past.do"),
                        () -> {
                            Period period = date.getText().isBlank()
                                    ? null
                                    : Period.parse(date.getText(), ZoneId.systemDefault());
                            return _ -> shell.workspace().sharing().access(folder, null, period);
                        },
                        this::show);
    }

    private void show(Access access) {
        Period period = access.period();
        String when = period == null
                ? TEXTS.get("past.now")
                : TEXTS.get(
                        "past.period",
                        Ui.time(period.from()),
                        Ui.time(period.until().minusSeconds(1)));
        Form form = shell.form(TEXTS.get("past.title", vault.name()))
                .alternative(TEXTS.get("past.again"), this::ask)
                .text(when + " " + TEXTS.get(access.ways().isEmpty() ? "past.alone" : "past.shared"));
        List<Line> lines = access.ways().stream()
                .flatMap(way -> way.readers().stream()
                        .map(reader -> new Line(way.share().name(), reader)))
                .toList();
        if (!lines.isEmpty()) {
            form.add(listOf(lines));
        }
        access.ways().forEach(way -> form.add(describe(way)));
        form.add(Ui.callout(Ui.Tone.INFO, String.join(" ", access.caveats()))).inform();
    }

    private Node listOf(List<Line> lines) {
        SearchList<Line> list = new SearchList<>(
                shell,
                TEXTS.get("past.list"),
                new SearchList.Look<>(
                        line -> line.reader().hasDevice()
                                ? line.reader().address().text()
                                : TEXTS.get("past.reader.noKey", line.reader().address()),
                        line -> TEXTS.get(
                                "past.reader",
                                span(line.reader().since(), line.reader().until()),
                                line.through()),
                        line -> Stream.of(line.reader().address().text(), line.through())));
        list.inTwoLines().show(lines);
        return list.view();
    }

    private static Node describe(Access.Way way) {
        VaultInfo.Share share = way.share();
        String group = way.team() == null ? share.name() : TEXTS.get("group", share.name(), way.team());
        String shared = TEXTS.get("past.way", group, share.sharedBy(), span(share.time(), way.ended()));
        return way.obstacle() == null
                ? Ui.hint(shared)
                : Ui.callout(
                        Ui.Tone.WARNING,
                        shared + " " + Trouble.of(way.obstacle()).message());
    }

    private static String span(Instant since, @Nullable Instant until) {
        return until == null
                ? TEXTS.get("past.since", Ui.time(since))
                : TEXTS.get("past.span", Ui.time(since), Ui.time(until));
    }
}
