package org.cloister.vault.internal.mount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.FuzzTarget.accepted;
import static org.cloister.crypto.fuzz.FuzzTarget.text;
import static org.cloister.crypto.fuzz.FuzzTarget.texts;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.vault.internal.model.MountStatus;

/** A mount's control channel, and the kernel's table of mounts. */
public final class MountParsers {
    private static final String REPLY = """
            {"status":{"vault":"/v","place":"/m","pid":7,"readOnlyBecause":"x","openFiles":["/a"],"notices":["n"]},
            "failure":"f","inUse":true}""";
    private static final String TABLE =
            "proc /proc proc rw 0 0\nab /m\\040n fuse.cloister rw,user_id=7,group_id=7 0 0\n";

    private MountParsers() {}

    public static List<Parser> all() {
        return List.of(
                new Parser(
                        "control request",
                        100,
                        texts("\"STATUS\"", "\"FORCE_LOCK\""),
                        input -> receive(input, Control.Request.class)),
                new Parser("control reply", 300, texts(REPLY), input -> {
                    MountStatus status = receive(input, Control.Reply.class).status();
                    assertThat(Arrays.asList(status.vault(), status.place())).doesNotContainNull();
                    assertThat(status.openFiles()).doesNotContainNull();
                    assertThat(status.notices()).doesNotContainNull();
                }),
                new Parser(
                        "mount table",
                        200,
                        texts(TABLE),
                        input -> assertThat(MountTable.rowsIn(text(input), 7))
                                .hasSizeLessThan(text(input).split("user_id=7", -1).length)));
    }

    private static <T> T receive(byte[] message, Class<T> type) throws CloisterException {
        try {
            return accepted(
                    Optional.ofNullable(Control.receive(Channels.newChannel(new ByteArrayInputStream(message)), type)));
        } catch (IOException notUnderstood) {
            return accepted(Optional.empty());
        }
    }
}
