package org.cloister.crypto.internal.enclave;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Against a stand-in with the signatures of {@code sgx_dcap_ql_wrapper.h}. */
@SuppressWarnings("restricted")
class QuotingEnclaveTest {
    /** Its quote is 48 zeros and the report's body. */
    static final class Library {
        int error;

        int getTargetInfo(MemorySegment target) {
            target.reinterpret(512).fill((byte) 7);
            return error;
        }

        int getQuoteSize(MemorySegment size) {
            size.reinterpret(Integer.BYTES).set(JAVA_INT, 0, 48 + 384);
            return 0;
        }

        int getQuote(MemorySegment report, int size, MemorySegment quote) {
            quote.reinterpret(size).asSlice(48).copyFrom(report.reinterpret(384));
            return 0;
        }
    }

    private final Library library = new Library();
    private final QuotingEnclave quoting = new QuotingEnclave(TestLibrary.of(library, MethodHandles.lookup()));

    @Test
    void passesAReportInAndAQuoteOut() throws IOException {
        assertThat(quoting.targetInfo()).hasSize(512).containsOnly(7);
        byte[] report = new byte[432];
        Arrays.fill(report, (byte) 9);
        assertThat(quoting.quote(report)).hasSize(48 + 384).endsWith(Arrays.copyOf(report, 384));
    }

    @Test
    void saysWhatFailedAndWhatToDo() {
        library.error = 0xe047;
        assertThatThrownBy(quoting::targetInfo).hasMessageContainingAll("sgx_qe_get_target_info", "0xe047", "Register");
        assertThatThrownBy(() -> quoting.library().call("sgx_newer")).hasMessageContaining("lacks sgx_newer");
        assertThat(DcapLibrary.load("libcloister_no_such_library.so")).isEmpty();
    }
}
