package org.cloister.bench.internal.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Stopwatch.Work;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.enclave.Instruments;
import org.cloister.team.internal.model.Address;

/** Measures one subject at one size. Quick steps are repeated more often than slow ones. */
final class Trial {
    private static final int FEWEST_SAMPLES = 3;
    private static final double PATIENCE_SECONDS = 1.5;

    private final Lab lab;
    private final Subject subject;
    private final int size;
    private final SplittableRandom random;
    private final Map<Measure, List<Double>> samples = new EnumMap<>(Measure.class);
    private List<Address> members = List.of();

    Trial(Lab lab, Subject subject, int size) {
        this.lab = lab;
        this.subject = subject;
        this.size = size;
        this.random = new SplittableRandom(lab.settings().seed());
    }

    /** Leaves a group in which the other methods can work. The people come as a set, as from the command line. */
    void create(int times) throws IOException {
        repeat(times, () -> {
            members = strangers();
            Set<Address> people = new LinkedHashSet<>(members);
            subject.prepare();
            Instruments instruments = new Instruments(lab.engine());
            Traffic traffic = new Traffic(subject.folder());
            instruments.takeHeapPeak();
            // Or moving the set that was just made out of the young generation would be timed too.
            System.gc();
            time(Measure.CREATE, () -> subject.create(people));
            if (lab.engine().kind() == EngineKind.SOFTWARE) {
                note(Measure.ENCLAVE_HEAP, (double) instruments.takeHeapPeak());
            }
            note(Measure.CREATE_STORES, (double) traffic.stored());
        });
    }

    /** Someone leaves, the reader gets the new key, and they come back. */
    void churn(int times) throws IOException {
        Checks.requireOpens(subject, Subject.READER);
        repeat(times, () -> {
            Address member = someone();
            Traffic traffic = new Traffic(subject.folder());
            time(Measure.REMOVE, () -> subject.remove(member));
            traffic.written().ifPresent(bytes -> note(Measure.REMOVE_WRITES, (double) bytes));
            note(Measure.REMOVE_STORES, (double) traffic.stored());
            time(Measure.DECRYPT, () -> Checks.requireOpens(subject, Subject.READER));
            time(Measure.ADD, () -> subject.add(member));
        });
    }

    /** A rotation writes all of a group anew, so what it stores beyond the list of members is the metadata. */
    void rotate(int times) throws IOException {
        long listBytes = members.stream()
                .mapToLong(member -> member.text().getBytes(UTF_8).length + 2)
                .sum();
        repeat(times, () -> {
            Traffic traffic = new Traffic(subject.folder());
            time(Measure.ROTATE, subject::rotate);
            note(Measure.METADATA, (double) (traffic.stored() - listBytes));
        });
    }

    void unlockFromCold() throws IOException {
        subject.forget(Subject.READER);
        Traffic traffic = new Traffic(subject.folder());
        Checks.requireOpens(subject, Subject.READER);
        traffic.read().ifPresent(bytes -> note(Measure.COLD_READS, (double) bytes));
    }

    /** Runs {@code group remove} and {@code group create} as a user would. */
    void runCommands(String group, int times) throws IOException {
        for (int run = 0; run < times; run++) {
            Address member = someone();
            note(
                    Measure.PROCESS_REMOVE,
                    lab.command(subject.folder(), "group", "remove", group, member)
                            .seconds());
            subject.add(member);
        }
        Path list = lab.newPath("list");
        Files.write(list, strangers().stream().map(Address::text).toList());
        Processes.Outcome created = lab.command(subject.folder(), "group", "create", "from-list", "--from", list);
        note(Measure.PROCESS_CREATE, created.seconds());
        created.peakBytes().ifPresent(bytes -> note(Measure.PROCESS_MEMORY, (double) bytes));
    }

    Map<Measure, Figure> figures() {
        Map<Measure, Figure> figures = new EnumMap<>(Measure.class);
        samples.forEach((measure, values) -> figures.put(measure, Figure.of(values)));
        return figures;
    }

    /** The reader and a new crowd: the records that list an earlier one would be in storage already. */
    private List<Address> strangers() {
        return new People(random.nextLong()).withReader(size - 1);
    }

    /** Anyone but the reader. */
    private Address someone() {
        return members.get(random.nextInt(1, members.size()));
    }

    private void repeat(int most, Work step) throws IOException {
        double spent = 0;
        for (int done = 0; done < most && (done < FEWEST_SAMPLES || spent < PATIENCE_SECONDS); done++) {
            spent += Stopwatch.seconds(step);
        }
    }

    private void time(Measure measure, Work work) throws IOException {
        note(measure, Stopwatch.seconds(work));
    }

    private void note(Measure measure, double value) {
        samples.computeIfAbsent(measure, _ -> new ArrayList<>()).add(value);
    }
}
