package org.cloister.bench.internal.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.enclave.Instruments;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Schemes;

/** Makes one device's keys in the enclave, as an authority does, under a master key that goes with the engine. */
final class Issuer {
    private final Instruments instruments;
    private final Key master;
    private final byte[] secret = Id.random().bytes();
    private final PublicKeys device;

    Issuer(Engine engine) throws CloisterException {
        if (Schemes.of(engine).authority().isEmpty()) {
            throw CloisterException.unsupported(
                    "The " + engine.kind() + " engine cannot make keys. Use a native engine:"
                            + " the part \"device\" measures jvm. `cloister doctor` says which are available.");
        }
        instruments = new Instruments(engine);
        master = engine.generate();
        device = engine.publicKeys(engine.importKey(secret));
    }

    Instruments instruments() {
        return instruments;
    }

    byte[] issue(Terms terms) {
        return instruments.issue(master, terms, device, Kit.DELIVERY);
    }

    Kit kit(Plan plan) throws CloisterException {
        List<Shape> shapes = new ArrayList<>(plan.shapes());
        shapes.addAll(List.of(plan.payloadShape(), plan.streamShape()));
        Map<Terms, byte[]> keys = new HashMap<>();
        for (Shape shape : shapes) {
            for (Scheme scheme : Scheme.values()) {
                keys.computeIfAbsent(scheme.ofKey(shape), this::issue);
            }
        }
        byte[] publicKey = instruments.epochKey(master);
        return new Kit(new AttributeEpoch(Id.random().bytes(), Id.random().bytes(), publicKey), secret, keys);
    }
}
