package org.cloister.crypto.internal.enclave;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.EngineKind;

/** The files of the native build. Each is empty if it was not built. */
public final class NativeFiles {
    static final String PROPERTY = "cloister.native";

    private NativeFiles() {}

    static boolean isEnclave(EngineKind kind) {
        return kind == EngineKind.HARDWARE || kind == EngineKind.SIMULATION;
    }

    /** This build's signed enclave for an engine. A profile keeps a copy beside what it sealed. */
    public static Optional<Path> signedEnclave(EngineKind kind) {
        return find("cloister_" + kind + ".signed.so");
    }

    static Optional<Path> loader(EngineKind kind) {
        return find("libcloister_" + kind + ".so");
    }

    static Optional<Path> bridge() {
        return find("libcloister_jni.so");
    }

    static Optional<Path> argon2() {
        return find("libcloister_argon2.so");
    }

    private static Optional<Path> find(String name) {
        return Optional.ofNullable(System.getProperty(PROPERTY))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(Files::isRegularFile);
    }
}
