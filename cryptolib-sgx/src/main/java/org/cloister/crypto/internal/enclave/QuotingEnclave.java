package org.cloister.crypto.internal.enclave;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cloister.crypto.CloisterException;

/** Intel's quoting enclave, which turns a report that only this processor can check into a quote that anyone can. */
record QuotingEnclave(DcapLibrary library) {
    private static final int TARGET_INFO_BYTES = 512;
    private static final int ALIGNMENT = 16;

    static QuotingEnclave load() throws CloisterException {
        return new QuotingEnclave(DcapLibrary.load("libsgx_dcap_ql.so.1")
                .orElseThrow(() -> CloisterException.unsupported(
                        "Evidence needs Intel's quote library. Install libsgx-dcap-ql and libsgx-dcap-default-qpl.")));
    }

    /** What a report must be addressed to. It also readies the attestation key, so it comes before {@link #quote}. */
    byte[] targetInfo() throws CloisterException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment target = arena.allocate(TARGET_INFO_BYTES, ALIGNMENT);
            library.call("sgx_qe_get_target_info", target);
            return target.toArray(JAVA_BYTE);
        }
    }

    byte[] quote(byte[] report) throws CloisterException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(JAVA_INT);
            library.call("sgx_qe_get_quote_size", size);
            MemorySegment in = arena.allocate(report.length, ALIGNMENT).copyFrom(MemorySegment.ofArray(report));
            MemorySegment quote = arena.allocate(size.get(JAVA_INT, 0), ALIGNMENT);
            library.call("sgx_qe_get_quote", in, size.get(JAVA_INT, 0), quote);
            return quote.toArray(JAVA_BYTE);
        }
    }
}
