package org.cloister.vault.internal.mount;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MountTableTest {
    @Test
    void anotherUsersMountOfTheSameNameIsNotOurs() {
        String table = """
                name /home/me/my\\040vault fuse.cloister rw,nosuid,user_id=1000,group_id=1000 0 0
                name /tmp/theirs fuse.cloister rw,nosuid,user_id=10001,group_id=1000 0 0
                name /home/me/other fuse.sshfs rw,nosuid,user_id=1000,group_id=1000 0 0
                """;

        assertThat(MountTable.rowsIn(table, 1000))
                .containsExactly(new MountTable.Row("name", Path.of("/home/me/my vault")));
    }

    @Test
    void aRowWhoseFolderIsNoPathIsLeftOut() {
        assertThat(MountTable.rowsIn("name /a\\000b fuse.cloister user_id=1 0 0", 1))
                .isEmpty();
    }
}
