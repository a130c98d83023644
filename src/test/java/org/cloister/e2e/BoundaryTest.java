package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BoundaryTest {
    /** The SDK copies a buffer across only if it has a direction; {@code user_check} hands over the host's own (R4). */
    @Test
    void everyPointerOfTheEnclavesInterfaceIsCopied() throws IOException {
        String edl = Files.readString(Path.of(System.getProperty("cloister.root"), "native/enclave/cloister.edl"))
                .replaceAll("(?s)/\\*.*?\\*/", "");
        Stream<String> parameters = Stream.of(edl.replace(", size=", " size=").split("[(,)]"));

        assertThat(edl).doesNotContain("user_check");
        assertThat(parameters.filter(parameter -> parameter.contains("*")))
                .isNotEmpty()
                .allMatch(pointer -> pointer.matches("(?s)\\s*\\[(in|out)\\b.*"));
    }
}
