package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.KnownTeam;
import org.cloister.team.internal.Member;
import org.cloister.team.internal.OwnDevice;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.Partition;
import org.cloister.vault.Story;
import org.cloister.vault.Workspaces;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileKeys;

/**
 * A member whose program never wipes a key and never refuses. It keeps every key that its engine ever held, and tries
 * each on every wrap in storage until nothing more opens.
 */
final class Hoarder implements AutoCloseable {
    private static final int HEADER_BYTES = 68;
    private static final int SEALED_CHUNK_BYTES = Engine.CHUNK_BYTES + Engine.OVERHEAD_BYTES;

    final Engine engine = TestEngines.open(EngineKind.SOFTWARE);
    final Keyring keyring;
    final VaultFileSystem fileSystem;

    private final Story story;
    private final KnownTeam team;
    private final Map<Id, Key> keys = new LinkedHashMap<>();

    /** Unlocks the vault with the product's own code, on an engine that copies every key. */
    Hoarder(Story story, Story.Person person) throws IOException {
        this.story = story;
        Engine copying = copying();
        Profile profile = new Profile(person.workspace.home());
        KnownTeams teams = new KnownTeams(profile, null);
        team = teams.select();
        Key profileKey = new ProfileKeys(
                        profile, Workspaces.ONE_HASH, _ -> new SecretBytes(person.profilePassword.getBytes()))
                .profileKey(copying);
        Member member = new Member(team, OwnDevice.of(team).orElseThrow(), copying, profileKey);
        KeyringFolder storage = KeyringFolder.ofVault(story.vault);
        VaultKey vault = storage.allegedVaults(profile::seenOf).getFirst().vault();
        keyring = Keyring.unlock(
                copying,
                new Keyring.Place(vault, storage, profile.seenOf(vault.id())),
                new MemberHolder(copying, _ -> Optional.of(member)),
                teams);
        fileSystem = VaultFileSystem.openSgx(
                story.vault,
                new SgxCryptor(copying, keyring, keyring.nameKey().expose()),
                keyring.list().settings().shorteningThreshold(),
                null);
    }

    /** The kept key that has these public keys. */
    Key keyOf(GroupEpoch epoch) {
        return keys.values().stream()
                .filter(key -> engine.publicKeys(key).equals(epoch.keys()))
                .findFirst()
                .orElseThrow();
    }

    /** Every chunk in the vault's folder that any key within reach opens, as text. */
    List<String> decryptAll() throws IOException {
        List<Path> files = Story.filesIn(story.vault.resolve("d"));
        for (int known = -1; known < keys.size(); ) {
            known = keys.size();
            attackTeam();
            attackVault(files);
        }
        List<String> opened = new ArrayList<>();
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            for (int at = HEADER_BYTES; at < bytes.length; at += SEALED_CHUNK_BYTES) {
                for (Key key : keys.values()) {
                    ByteBuffer sealed = ByteBuffer.wrap(bytes, at, Math.min(SEALED_CHUNK_BYTES, bytes.length - at));
                    ByteBuffer clear = ByteBuffer.allocate(Engine.CHUNK_BYTES);
                    if (engine.openChunks(key, at / SEALED_CHUNK_BYTES, sealed, clear)) {
                        opened.add(new String(clear.array(), 0, clear.position()));
                    }
                }
            }
        }
        return opened;
    }

    @Override
    public void close() throws IOException {
        fileSystem.close();
        engine.close();
    }

    private void attackTeam() throws IOException {
        byte[] powers = Files.readAllBytes(
                story.team.resolve("objects/" + team.charter().powers() + ".rec"));
        List<GroupEpoch> epochs = read(
                story.team,
                Kind.GROUP_EPOCH,
                bytes -> GroupEpoch.read(team.charter().key(), bytes));
        List<Delivery> deliveries = read(
                story.team, Kind.DELIVERY, bytes -> Delivery.read(team.charter().key(), bytes));
        List<Partition> partitions = read(story.team, Kind.PARTITION, Partition::read);
        List<Manifest> manifests = read(story.team, Kind.MANIFEST, Manifest::read);
        for (Key key : List.copyOf(keys.values())) {
            for (GroupEpoch epoch : epochs) {
                for (Delivery delivery : deliveries) {
                    for (Partition partition : partitions) {
                        partition
                                .open(engine, key, delivery, epoch.group(), powers)
                                .ifPresent(this::keep);
                    }
                }
                manifests.stream()
                        .flatMap(manifest -> manifest.slots().stream())
                        .forEach(slot -> slot.unwrapGroupKey(engine, key, team.id(), epoch.id())
                                .ifPresent(this::keep));
                epoch.record()
                        .parents()
                        .forEach(parent ->
                                epoch.unwrapParent(engine, key, parent).ifPresent(this::keep));
            }
        }
    }

    private void attackVault(List<Path> files) throws IOException {
        Map<Id, AccessList> lists = new HashMap<>();
        read(story.vault, Kind.ACCESS_LIST, bytes -> AccessList.readAny(bytes).orElseThrow())
                .forEach(list -> lists.put(list.id(), list));
        for (byte[] bytes : read(story.vault, Kind.VAULT_EPOCH, bytes -> bytes)) {
            EpochRecord epoch =
                    EpochRecord.read(Envelope.parse(bytes).orElseThrow().vouchedFor(), lists);
            for (Key key : List.copyOf(keys.values())) {
                epoch.unsealAsOwner(engine, key).ifPresent(this::keep);
                epoch.seats().forEach(seat -> epoch.unsealAt(seat, engine, key).ifPresent(this::keep));
                epoch.parents()
                        .forEach(parent ->
                                epoch.unwrapParent(parent, engine, key).ifPresent(this::keep));
                for (Path file : files) {
                    unwrapHeader(Files.readAllBytes(file), epoch.id(), key).ifPresent(this::keep);
                }
            }
        }
    }

    /** As docs/formats.md gives it. */
    private Optional<Key> unwrapHeader(byte[] file, Id epoch, Key key) {
        if (file.length < HEADER_BYTES) {
            return Optional.empty();
        }
        byte[] wrapped = ByteBuffer.allocate(Engine.WRAPPED_BYTES)
                .put(file, 0, 12)
                .put(file, 20, 48)
                .array();
        return engine.unwrap(key, Context.of("file-header", epoch.bytes(), Arrays.copyOfRange(file, 12, 20)), wrapped);
    }

    private interface Parser<T> {
        T parse(byte[] bytes) throws IOException;
    }

    private static <T> List<T> read(Path folder, Kind kind, Parser<T> parser) throws IOException {
        List<T> records = new ArrayList<>();
        for (Path file : Story.filesIn(folder)) {
            byte[] bytes = Files.readAllBytes(file);
            if (kind.isClaimedBy(bytes)) {
                records.add(parser.parse(bytes));
            }
        }
        return records;
    }

    private void keep(Key key) {
        Context copy = Context.of("copy");
        keys.computeIfAbsent(
                Id.of(engine.commit(key, copy)),
                _ -> engine.unwrap(key, copy, engine.wrap(key, copy, key)).orElseThrow());
    }

    private Engine copying() {
        return (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (_, method, arguments) -> {
                    try {
                        Object result = method.invoke(engine, arguments);
                        if ((result instanceof Optional<?> maybe ? maybe.orElse(null) : result) instanceof Key key) {
                            keep(key);
                        }
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
