package org.cloister.bench.internal.serve;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.cloister.bench.internal.Benchmark;
import org.cloister.bench.internal.Choices;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Table;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/** What {@code cloister serve} costs, as a process of its own on loopback, after the evaluation of SeGShare. */
public final class ServeBenchmark implements Benchmark {
    private enum Part {
        TRANSFERS,
        PROTECTION,
        PERMISSIONS,
        LOAD;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Set<Part> parts;
    private final int megabytes;
    private final @Nullable Integer files;
    private final int groups;
    private final @Nullable Integer seconds;
    private final @Nullable Integer rounds;

    /** An empty list or a null stands for the usual. */
    public ServeBenchmark(
            List<String> parts,
            @Nullable Integer megabytes,
            @Nullable Integer files,
            @Nullable Integer groups,
            @Nullable Integer seconds,
            @Nullable Integer rounds)
            throws CloisterException {
        this.parts = Choices.named("--parts", parts, Part.class);
        this.megabytes = requireNonNullElse(Choices.number("--size", megabytes), Plan.MEGABYTES);
        this.files = Choices.number("--count", files);
        this.groups = requireNonNullElse(Choices.number("--groups", groups), Plan.GROUPS);
        this.seconds = Choices.number("--seconds", seconds);
        this.rounds = Choices.number("--rounds", rounds);
    }

    @Override
    public Results run(Settings settings) throws IOException {
        Plan plan = new Plan(
                settings.seed(),
                megabytes,
                requireNonNullElse(files, settings.full() ? 16_384 : 1024),
                groups,
                requireNonNullElse(seconds, settings.full() ? 300 : 10),
                requireNonNullElse(rounds, settings.full() ? 9 : 3));
        Table table = new Table();
        try (Lab lab = new Lab(settings)) {
            table.note("Measured on the " + lab.workspace().engine().kind() + " engine, in " + settings.dir()
                    + ". Clients and servers share this machine, and reads come from the page cache.");
            for (Part part : parts) {
                switch (part) {
                    case TRANSFERS -> new TransfersPart(lab, plan, table).measure();
                    case PROTECTION -> new ProtectionPart(lab, plan, table).measure();
                    case PERMISSIONS -> new PermissionsPart(lab, plan, table).measure();
                    case LOAD -> new LoadPart(lab, plan, table).measure();
                }
            }
        }
        return table.results();
    }
}
