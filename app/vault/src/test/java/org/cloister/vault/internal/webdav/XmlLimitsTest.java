package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.cloister.vault.internal.fs.TestVault;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlLimitsTest {
    @AutoClose
    private TestVault vault;

    @AutoClose
    private Served dav;

    @BeforeEach
    void serve(@TempDir Path folder) throws Exception {
        vault = new TestVault(folder, TestVault.Mode.SIV_GCM);
        dav = new Served(vault.fs);
    }

    @Test
    void aBodyIsAtMost32ElementsDeep() throws Exception {
        assertThat(lock("", "<a>".repeat(31) + "</a>".repeat(31))).isEqualTo(400);
        assertThat(lock("", "<a>".repeat(30) + "</a>".repeat(30))).isEqualTo(201);
    }

    /** It can hold control characters, which would spoil each answer that shows the lock. */
    @Test
    void xmlOfVersionOneOneIsRefused() throws Exception {
        assertThat(lock("<?xml version='1.1'?>", "a&#1;b")).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<:a/>", "<xmlns/>"})
    void aNameThatNoAnswerCouldHoldIsRefused(String property) throws Exception {
        String body = "<D:propfind xmlns:D='DAV:'><D:prop>" + property + "</D:prop></D:propfind>";
        assertThat(dav.send("PROPFIND", "/", body.getBytes(UTF_8), "Depth", "0").statusCode())
                .isEqualTo(400);
    }

    private int lock(String declaration, String owner) throws Exception {
        String body =
                declaration + "<lockinfo xmlns='DAV:'><lockscope><shared/></lockscope><locktype><write/></locktype>"
                        + "<owner>" + owner + "</owner></lockinfo>";
        return dav.send("LOCK", "/f", body.getBytes(UTF_8)).statusCode();
    }
}
