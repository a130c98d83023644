package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The native methods defend themselves, whatever the Java above them passes. */
class NativesTest {
    private long enclave;

    @BeforeEach
    void open() {
        Natives.load();
        enclave = Natives.openSoftware();
    }

    @AfterEach
    void close() {
        Natives.close(enclave);
    }

    @Test
    void everyArrayArgumentIsCheckedForNull() {
        int covered = 0;
        for (Method method : Natives.class.getDeclaredMethods()) {
            Class<?>[] types = method.getParameterTypes();
            for (int i = 0; i < types.length; i++) {
                if (Modifier.isNative(method.getModifiers()) && types[i] == byte[].class) {
                    Object[] arguments =
                            Arrays.stream(types).map(this::someValue).toArray();
                    arguments[i] = null;
                    assertThatThrownBy(() -> method.invoke(null, arguments), "%s, argument %d", method.getName(), i)
                            .hasCauseInstanceOf(NullPointerException.class);
                    covered++;
                }
            }
        }
        assertThat(covered).isEqualTo(8);
    }

    @Test
    void rangesOutsideTheirArraysAreRefused() {
        byte[] array = new byte[64];
        int[][] ranges = {{-1, 1}, {0, -1}, {0, 65}, {65, 0}, {1, Integer.MAX_VALUE}, {Integer.MAX_VALUE, 2}};
        for (Enclave.ChunkCall call : List.<Enclave.ChunkCall>of(Natives::sealChunks, Natives::openChunks)) {
            for (int[] range : ranges) {
                assertThatThrownBy(() -> call.run(enclave, 1, 0, array, range[0], range[1], array, 0, 0))
                        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
                assertThatThrownBy(() -> call.run(enclave, 1, 0, array, 0, 0, array, range[0], range[1]))
                        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
            }
        }
    }

    @Test
    void aClosedOrInventedEnclaveIsRefused() {
        Natives.close(enclave);
        for (long number : new long[] {enclave, 0, -1, Long.MAX_VALUE}) {
            assertThatThrownBy(() -> Natives.call(number, Operation.DESCRIBE.request(), new byte[4096], null))
                    .hasMessage("the engine is closed");
        }
    }

    @Test
    void aReplyBufferThatIsTooSmallIsRefused() throws IOException {
        assertThat(Natives.call(enclave, Operation.GENERATE.request(), new byte[0], null))
                .isEqualTo(-Status.MALFORMED);
    }

    private Object someValue(Class<?> type) {
        return Map.<Class<?>, Object>of(
                        long.class, enclave, int.class, 0, boolean.class, true, byte[].class, new byte[0])
                .get(type);
    }
}
