package org.cloister.bench.internal.files;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;

/** Runs the workload on each subject's {@code java.nio} file system, in this process, once it has warmed up. */
final class LibraryPart {
    private final Lab lab;
    private final Load load;

    LibraryPart(Lab lab, Load load) {
        this.lab = lab;
        this.load = load;
    }

    void measure(List<Subject> subjects, Findings findings) throws IOException {
        try (Closer closer = Closer.create()) {
            Map<Subject, Path> roots = new LinkedHashMap<>();
            for (Subject subject : subjects) {
                lab.announce(Part.LIBRARY, subject, 0, load.rounds());
                Path root = open(subject, closer);
                run(root, load.forWarmingUp());
                roots.put(subject, root);
            }
            for (int round = 1; round <= load.rounds(); round++) {
                for (var root : roots.entrySet()) {
                    lab.announce(Part.LIBRARY, root.getKey(), round, load.rounds());
                    findings.add(Part.LIBRARY, root.getKey(), load, run(root.getValue(), load));
                }
            }
        }
    }

    private Map<Measure, Double> run(Path root, Load amount) throws IOException {
        return new Workload(root, amount, lab.seed(), _ -> {}).run();
    }

    private Path open(Subject subject, Closer closer) throws IOException {
        Path store = lab.newStore(subject);
        if (subject == Subject.PLAIN) {
            return store;
        } else if (subject == Subject.CRYPTOFS) {
            return closer.register(StockCryptoFs.open(store, lab.passwordLine()))
                    .getPath("/");
        }
        Workspace workspace = lab.workspace(subject);
        closer.<Closeable>register(workspace::close);
        try (Password password = lab.password()) {
            return closer.register(workspace.vaults().open(store, password, null, Intent.WRITE))
                    .fileSystem()
                    .getPath("/");
        }
    }
}
