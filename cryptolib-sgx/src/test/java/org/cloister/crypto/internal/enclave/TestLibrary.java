package org.cloister.crypto.internal.enclave;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Locale;

/** Stands in for one of Intel's libraries, with C entry points that call an object's methods. */
public final class TestLibrary {
    private TestLibrary() {}

    /** A method {@code getQuote} answers to any name that ends in {@code _get_quote}. It must not throw. */
    @SuppressWarnings("restricted")
    public static DcapLibrary of(Object functions, MethodHandles.Lookup lookup) {
        return new DcapLibrary(name -> Arrays.stream(functions.getClass().getDeclaredMethods())
                .filter(method -> name.endsWith(
                        "_" + method.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT)))
                .findFirst()
                .map(method -> Linker.nativeLinker()
                        .upcallStub(handleOf(method, lookup).bindTo(functions), descriptorOf(method), Arena.global())));
    }

    private static MethodHandle handleOf(Method method, MethodHandles.Lookup lookup) {
        try {
            return lookup.unreflect(method);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("the lookup is not the object's own", e);
        }
    }

    private static FunctionDescriptor descriptorOf(Method method) {
        return FunctionDescriptor.of(
                JAVA_INT,
                Arrays.stream(method.getParameterTypes())
                        .map(type -> type == int.class ? JAVA_INT : type == short.class ? JAVA_SHORT : ADDRESS)
                        .toArray(MemoryLayout[]::new));
    }
}
