package org.cloister.crypto.internal.enclave;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.cloister.crypto.CloisterException;

/** One of Intel's DCAP libraries, found at run time. Each of their functions returns a {@code quote3_error_t}. */
public record DcapLibrary(SymbolLookup symbols) {
    /** Empty if it is not installed. It is never unloaded, since it may start enclaves and threads. */
    @SuppressWarnings("restricted")
    public static Optional<DcapLibrary> load(String name) {
        try {
            return Optional.of(new DcapLibrary(SymbolLookup.libraryLookup(name, Arena.global())));
        } catch (IllegalArgumentException notInstalled) {
            return Optional.empty();
        }
    }

    /** Each argument is a {@code short}, an {@code int} or a pointer. Any result but success is refused. */
    @SuppressWarnings("restricted")
    public void call(String function, Object... arguments) throws CloisterException {
        MemorySegment address = symbols.find(function)
                .orElseThrow(
                        () -> CloisterException.unsupported("Intel's DCAP library lacks " + function + ". Update it."));
        MemoryLayout[] layouts =
                Arrays.stream(arguments).map(DcapLibrary::layoutOf).toArray(MemoryLayout[]::new);
        int result;
        try {
            result = (int) Linker.nativeLinker()
                    .downcallHandle(address, FunctionDescriptor.of(JAVA_INT, layouts))
                    .invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException("the arguments do not fit " + function, e);
        }
        if (result != 0) {
            throw CloisterException.unsupported(String.format(
                    Locale.ROOT, "Intel's %s failed with error 0x%04x. %s", function, result, advice(result)));
        }
    }

    private static MemoryLayout layoutOf(Object argument) {
        return switch (argument) {
            case Short _ -> JAVA_SHORT;
            case Integer _ -> JAVA_INT;
            default -> ADDRESS;
        };
    }

    /** The numbers are those of {@code sgx_ql_lib_common.h}. */
    private static String advice(int error) {
        return switch (error) {
            case 0xe00e -> "Install libsgx-dcap-default-qpl.";
            case 0xe011, 0xe047, 0xe049 -> "Register this platform with your certificate caching service.";
            case 0xe019, 0xe01a, 0xe041, 0xe065 -> "Check the caching service in /etc/sgx_default_qcnl.conf.";
            case 0xe035 -> "Join the group that owns /dev/sgx_provision.";
            default -> "Check this machine's DCAP installation.";
        };
    }
}
