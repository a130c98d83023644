package org.cloister.team.internal.dcap;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.cloister.crypto.internal.enclave.TestLibrary;
import org.cloister.team.internal.model.TcbStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a stand-in with the signatures of {@code sgx_dcap_qpl.h}. */
@SuppressWarnings("restricted")
class CollateralProviderTest {
    private static final Instant NOW = Instant.parse("2026-03-15T12:00:00Z");

    static final class Library {
        final MemorySegment collateral = Arena.global().allocate(8 + 7 * 16, 8);
        final List<String> calls = new ArrayList<>();

        int getQuoteVerificationCollateral(MemorySegment fmspc, short size, MemorySegment issuer, MemorySegment out) {
            calls.add(HexFormat.of().formatHex(fmspc.reinterpret(size).toArray(JAVA_BYTE)));
            calls.add(issuer.reinterpret(16).getString(0));
            out.reinterpret(8).set(ADDRESS, 0, collateral);
            return 0;
        }

        int freeQuoteVerificationCollateral(MemorySegment freed) {
            calls.add(freed.address() == collateral.address() ? "freed" : "freed something else");
            return 0;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatTheLibraryReturnsVerifiesTheQuote(boolean listsInDer) throws IOException {
        TestQuotes intel = new TestQuotes(NOW);
        JsonObject json =
                JsonParser.parseString(new String(intel.collateral(), UTF_8)).getAsJsonObject();
        Library library = new Library();
        byte[][] parts = {
            text(json, "tcb_info_issuer_chain"),
            list(json, "root_ca_crl", listsInDer),
            list(json, "pck_crl", listsInDer),
            text(json, "tcb_info_issuer_chain"),
            signed(json, "tcb_info", "tcbInfo"),
            text(json, "qe_identity_issuer_chain"),
            signed(json, "qe_identity", "enclaveIdentity")
        };
        for (int i = 0; i < parts.length; i++) {
            byte[] terminated = Arrays.copyOf(parts[i], parts[i].length + 1);
            library.collateral.set(ADDRESS, 8 + 16L * i, Arena.global().allocateFrom(JAVA_BYTE, terminated));
            library.collateral.set(JAVA_INT, 16 + 16L * i, terminated.length);
        }
        byte[] quote = intel.quote(new byte[32], false, new byte[64]);

        byte[] got = new CollateralProvider(TestLibrary.of(library, MethodHandles.lookup())).collateralFor(quote);

        assertThat(intel.verifier().verify(quote, Collateral.parse(got), NOW).status())
                .isEqualTo(TcbStatus.UP_TO_DATE);
        assertThat(library.calls).containsExactly("010203040506", "platform", "freed");
    }

    private static byte[] text(JsonObject json, String name) {
        return json.get(name).getAsString().getBytes(UTF_8);
    }

    private static byte[] list(JsonObject json, String name, boolean inDer) {
        return inDer ? HexFormat.of().parseHex(json.get(name).getAsString()) : text(json, name);
    }

    private static byte[] signed(JsonObject json, String name, String wrapper) {
        return "{\"%s\":%s,\"signature\":%s}"
                .formatted(wrapper, json.get(name).getAsString(), json.get(name + "_signature"))
                .getBytes(UTF_8);
    }
}
