package org.cloister.bench.internal.policy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.crypto.internal.stream.SealedStream;

/** Seals and unseals on one engine with the keys of a kit. Its handles close with the engine. */
final class Holder {
    private static final Context PURPOSE = Context.of("bench-sealed-key");

    private final String subject;
    private final Engine engine;
    private final Kit kit;
    private final Key device;
    private final Key content;

    /** The subject is what rows call it. */
    Holder(String subject, Engine engine, Kit kit) {
        this.subject = subject;
        this.engine = engine;
        this.kit = kit;
        this.device = engine.importKey(kit.secret());
        this.content = engine.generate();
    }

    String subject() {
        return subject;
    }

    byte[] sealKey(Scheme scheme, Shape shape) {
        return Schemes.of(engine).sealToTerms(kit.epoch(), scheme.ofData(shape), PURPOSE, content);
    }

    /** Fails unless it gets back the key that was sealed. */
    void unsealKey(Scheme scheme, Shape shape, byte[] sealed) throws IOException {
        AttributeKey key = keyFor(scheme.ofKey(shape));
        try (Key opened = Schemes.of(engine)
                .unsealWithTerms(key, kit.epoch(), scheme.ofData(shape), PURPOSE, sealed)
                .orElse(null)) {
            if (opened == null || !Arrays.equals(engine.commit(opened, PURPOSE), engine.commit(content, PURPOSE))) {
                throw new IOException("What was sealed for " + shape.name() + " did not come back.");
            }
        }
    }

    void seal(Shape shape, InputStream in, OutputStream out) throws IOException {
        SealedStream.seal(engine, kit.epoch(), shape.policy(), in, out);
    }

    void unseal(Shape shape, InputStream in, OutputStream out) throws IOException {
        SealedStream.read(in).unseal(engine, kit.epoch(), keyFor(shape.attributes()), shape.attributes(), out);
    }

    private AttributeKey keyFor(Terms terms) {
        return new AttributeKey(device, Kit.DELIVERY, requireNonNull(kit.keys().get(terms)));
    }
}
