package org.cloister.bench.internal.groups;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;

/** The traces that a benchmark replays. */
class TraceFuzzTest extends FuzzTarget {
    @Override
    protected List<Parser> parsers(Path scratch) {
        List<byte[]> seeds = texts("\uFEFFop,member\r\nadd,kim\nADD ; lu\n\nremove\tkim\nadd,kim");
        return List.of(new Parser("trace", 200, seeds, input -> {
            Set<Integer> members = new HashSet<>();
            for (Trace.Step step :
                    Trace.read(Files.write(scratch.resolve("trace"), input)).steps()) {
                assertThat(step.adds() ? members.add(step.person()) : members.remove(step.person()))
                        .isTrue();
            }
        }));
    }
}
