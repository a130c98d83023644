package org.cloister.vault.internal.mount;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/** The two functions of libfuse that jfuse does not offer. */
@SuppressWarnings("restricted")
final class LibFuse {
    /** In {@code struct fuse_context}, after a pointer, the user and the group. */
    private static final long PID_OFFSET = 16;

    private final MethodHandle version;
    private final MethodHandle context;

    LibFuse(Path library) {
        SymbolLookup symbols = SymbolLookup.libraryLookup(library, Arena.global());
        version = function(symbols, "fuse_version", JAVA_INT);
        context = function(symbols, "fuse_get_context", ADDRESS);
    }

    /** 314 for 3.14. */
    int version() {
        return (int) call(version);
    }

    /** The thread whose system call this one is serving. */
    int caller() {
        return ((MemorySegment) call(context))
                .reinterpret(PID_OFFSET + Integer.BYTES)
                .get(JAVA_INT, PID_OFFSET);
    }

    private static MethodHandle function(SymbolLookup symbols, String name, MemoryLayout result) {
        return Linker.nativeLinker().downcallHandle(symbols.findOrThrow(name), FunctionDescriptor.of(result));
    }

    private static Object call(MethodHandle function) {
        try {
            return function.invoke();
        } catch (Throwable e) {
            throw new LinkageError("This version of libfuse does not fit Cloister.", e);
        }
    }
}
