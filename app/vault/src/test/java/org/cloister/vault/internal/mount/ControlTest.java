package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'status':{'vault':'v','place':'p','openFiles':[]}}",
                "{'status':{'vault':'v','place':'p','openFiles':[null],'notices':[]}}"
            })
    void refusesAnAnswerThatLacksAPart(String json) {
        assertNotUnderstood(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    @Test
    void refusesAnAnswerWithoutEnd() {
        assertNotUnderstood(new InputStream() {
            @Override
            public int read() {
                return '[';
            }

            @Override
            public int read(byte[] into, int at, int length) {
                Arrays.fill(into, at, at + length, (byte) read());
                return length;
            }
        });
    }

    private static void assertNotUnderstood(InputStream answer) {
        assertThatThrownBy(() -> Control.receive(Channels.newChannel(answer), Control.Reply.class))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("not understood");
    }
}
