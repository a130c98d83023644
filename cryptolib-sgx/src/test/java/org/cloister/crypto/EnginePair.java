package org.cloister.crypto;

import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The base of tests that run for every ordered pair of engines, with one key imported into both. */
@ParameterizedClass(name = "{0} to {1}")
@MethodSource("pairs")
abstract class EnginePair {
    final RandomInput random = new RandomInput(1);
    final Engine writer;
    final Engine reader;
    final Key writersKey;
    final Key readersKey;

    EnginePair(EngineKind writerKind, EngineKind readerKind) {
        TestEngines.assumeBuilt(readerKind);
        writer = TestEngines.open(writerKind);
        reader = TestEngines.open(readerKind);
        byte[] secret = random.bytes(Key.BYTES);
        writersKey = writer.importKey(secret);
        readersKey = reader.importKey(secret);
    }

    static Stream<Arguments> pairs() {
        return TestEngines.all().stream()
                .flatMap(writer -> TestEngines.all().stream().map(reader -> Arguments.of(writer, reader)));
    }

    @AfterEach
    void closeEngines() {
        writer.close();
        reader.close();
    }
}
