package org.cloister.vault.internal.tpm;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpmToolsTest {
    private static final String INDEX = "0x1500016";
    private static final int BAD_AUTH = 0x9A2;

    @TempDir
    Path folder;

    @Test
    void aSecretGoesInAsInputAndStateOutlastsAReboot() throws IOException {
        byte[] secret = "hex:00ff17".getBytes(US_ASCII);
        try (SoftwareTpm tpm = SoftwareTpm.start(folder)) {
            TpmTools tools = tpm.tools();
            tools.run(secret, "nvdefine", INDEX, "-Co", "-s8", "-ant=counter|authread|authwrite|no_da", "-pfile:-");
            tools.run(secret, "nvincrement", INDEX, "-Pfile:-");
            tpm.reboot();

            assertThat(tools.run(secret, "nvread", INDEX, "-s8", "-Pfile:-")).containsExactly(0, 0, 0, 0, 0, 0, 0, 1);
            assertThatExceptionOfType(TpmTools.Refusal.class)
                    .isThrownBy(() -> tools.run("nvincrement", INDEX))
                    .matches(refusal -> refusal.responseCode() == BAD_AUTH);
        }
    }

    @Test
    void aRefusalAnAbsentToolAndAnAbsentTpmAreToldApart() throws IOException {
        TpmTools tools;
        try (SoftwareTpm tpm = SoftwareTpm.start(folder)) {
            tools = tpm.tools();
            assertThatExceptionOfType(TpmTools.Refusal.class)
                    .isThrownBy(() -> tools.run("nvread", INDEX, "-s8"))
                    .matches(refusal -> refusal.responseCode() == TpmTools.Refusal.NO_SUCH_HANDLE);
            assertThatExceptionOfType(CloisterException.class)
                    .isThrownBy(() -> tools.run("notinstalled"))
                    .withMessageContaining("Install tpm2-tools");
        }
        TpmTools absent = TpmTools.at("swtpm:path=" + folder.resolve("absent"));
        assertThatExceptionOfType(CloisterException.class)
                .isThrownBy(() -> absent.run("getrandom", "4"))
                .withMessageContaining("No TPM answers")
                .matches(refusal -> refusal.reason() == Reason.UNSUPPORTED);
    }

    @Test
    void aNameMustSayWhichTpmAndCannotRunCode() {
        for (String name : new String[] {"", "device", "swtpm:", "cmd:true", "/lib/tcti.so:x", "device:/a b"}) {
            assertThatExceptionOfType(CloisterException.class)
                    .isThrownBy(() -> TpmTools.at(name))
                    .withMessageContaining("does not name a TPM");
        }
    }
}
