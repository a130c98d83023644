package org.cloister.bench.internal.policy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Tasks;
import org.cloister.bench.internal.Unit;
import org.cloister.crypto.CloisterException;

/** A sensor, a sealer and a reader, joined by the system's pipes. The sensor's first piece is due as sealing starts. */
final class LiveStream {
    static final String FIRST = "stream's first piece";
    static final String LATER = "stream's later pieces";
    static final String SETTING = "1500 B/s, all of 30";

    private static final int PIECE_BYTES = 1500;

    private final Holder holder;
    private final Shape shape;
    private final long seed;

    LiveStream(Holder holder, Plan plan) throws CloisterException {
        this.holder = holder;
        this.shape = plan.streamShape();
        this.seed = plan.seed();
    }

    void measure(Table table, int seconds) throws IOException {
        List<Double> delays = delays(1 + seconds);
        table.add(FIRST, holder.subject(), SETTING, Unit.SECONDS, Figure.of(delays.getFirst()));
        table.add(LATER, holder.subject(), SETTING, Unit.SECONDS, Figure.of(delays.subList(1, delays.size())));
    }

    /** For each piece, the seconds from when it was due until the reader had all of it. */
    List<Double> delays(int pieces) throws IOException {
        Pipe sensed = Pipe.open();
        Pipe wire = Pipe.open();
        Pipe opened = Pipe.open();
        List<Double> delays = new ArrayList<>();
        long start = System.nanoTime();
        try (InputStream toSeal = Channels.newInputStream(sensed.source());
                InputStream toUnseal = Channels.newInputStream(wire.source());
                InputStream toRead = Channels.newInputStream(opened.source())) {
            Tasks.together(List.of(
                    writing(sensed, out -> sense(out, pieces, start)),
                    writing(wire, out -> holder.seal(shape, toSeal, out)),
                    writing(opened, out -> holder.unseal(shape, toUnseal, out)),
                    () -> delays.addAll(receive(toRead, pieces, start))));
        }
        return delays;
    }

    private interface Source {
        void writeTo(OutputStream out) throws IOException;
    }

    private static Stopwatch.Work writing(Pipe pipe, Source source) {
        return () -> {
            try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
                source.writeTo(out);
            }
        };
    }

    private void sense(OutputStream out, int pieces, long start) throws IOException {
        for (int second = 0; second < pieces; second++) {
            Tasks.sleep(Duration.ofSeconds(second).minusNanos(System.nanoTime() - start));
            out.write(piece(second));
        }
    }

    private List<Double> receive(InputStream in, int pieces, long start) throws IOException {
        List<Double> delays = new ArrayList<>();
        for (int second = 0; second < pieces; second++) {
            byte[] received = in.readNBytes(PIECE_BYTES);
            delays.add((System.nanoTime() - start) / 1e9 - second);
            if (!Arrays.equals(received, piece(second))) {
                throw new IOException("Piece " + second + " of a stream did not arrive as it was sent.");
            }
        }
        return delays;
    }

    private byte[] piece(int number) {
        byte[] piece = new byte[PIECE_BYTES];
        new Random(seed + number).nextBytes(piece);
        return piece;
    }
}
