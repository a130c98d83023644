package org.cloister.bench.internal;

import java.io.IOException;

/** Measures something in a scratch folder of its own, and never touches the user's profile. */
public interface Benchmark {
    /** Fails if what was measured gave a wrong result. An interrupt ends it, and the scratch folder goes either way. */
    Results run(Settings settings) throws IOException;
}
