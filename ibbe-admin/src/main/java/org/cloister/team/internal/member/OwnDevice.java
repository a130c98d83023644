package org.cloister.team.internal.member;

import java.io.IOException;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.log.KnownTeam;

/** This profile's device in one team. Its private key stays wrapped under the profile's key until it is unlocked. */
public final class OwnDevice {
    private final Id team;
    private final Device device;
    private final byte[] wrappedKey;

    private OwnDevice(Id team, Device device, byte[] wrappedKey) {
        this.team = team;
        this.device = device;
        this.wrappedKey = wrappedKey;
    }

    public static Optional<OwnDevice> of(KnownTeam known) throws IOException {
        Optional<byte[]> record = DurableFiles.readIfPresent(known.deviceFile());
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.DEVICE, record.get());
        return Optional.of(fields.end(new OwnDevice(known.id(), Device.read(fields, 1), fields.bytes(3))));
    }

    /** Draws a new device key, and saves it in place of any other. */
    public static OwnDevice create(KnownTeam known, Identity identity, Engine engine, Key profileKey)
            throws IOException {
        try (Key key = engine.generate()) {
            Device device = new Device(identity, engine.publicKeys(key));
            byte[] wrappedKey = engine.wrap(profileKey, context(known.id(), identity), key);
            DurableFiles.write(
                    known.deviceFile(),
                    new Draft(Kind.DEVICE)
                            .bytes(1, identity.bytes())
                            .bytes(2, device.keys().bytes())
                            .bytes(3, wrappedKey)
                            .unsigned());
            return new OwnDevice(known.id(), device, wrappedKey);
        }
    }

    public Device device() {
        return device;
    }

    public Key unlock(Engine engine, Key profileKey) throws CloisterException {
        Optional<Key> key = engine.unwrap(profileKey, context(team, device.identity()), wrappedKey);
        if (key.isPresent() && engine.publicKeys(key.get()).equals(device.keys())) {
            return key.get();
        }
        key.ifPresent(Key::close);
        throw Fields.malformed(Kind.DEVICE);
    }

    private static Context context(Id team, Identity identity) {
        return Context.of("device-key", team.bytes(), identity.bytes());
    }
}
