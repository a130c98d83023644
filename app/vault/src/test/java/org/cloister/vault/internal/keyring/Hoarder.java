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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Holder;
import org.cloister.team.internal.format.KeyPage;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.Partition;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.fs.VaultFileSystems;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileKeys;
import org.cloister.vault.internal.usecase.Packs;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Workspaces;

/**
 * A member whose program never wipes a key and never refuses. It keeps every key that its engine ever held, and tries
 * each on every wrap in storage, and on whatever is sealed to its public key, until nothing more opens.
 */
final class Hoarder implements AutoCloseable {
    private static final int HEADER_BYTES = 68;
    private static final int SEALED_CHUNK_BYTES = Engine.CHUNK_BYTES + Engine.OVERHEAD_BYTES;

    final Engine engine = TestEngines.openUsual();
    final Keyring keyring;
    final VaultFileSystem fileSystem;

    private final Path teamFolder;
    private final Path vaultFolder;
    private final KnownTeam team;
    private final Map<Id, Key> keys = new LinkedHashMap<>();
    private final Map<PublicKeys, Key> byPublicKeys = new HashMap<>();
    private final Map<List<Id>, Integer> keysTried = new HashMap<>();
    private final Set<Id> triedPartitions = new HashSet<>();
    private final Set<Id> triedHolders = new HashSet<>();
    private final List<AttributeKey> attributeKeys = new ArrayList<>();

    Hoarder(Story story, Story.Person person) throws IOException {
        this(story.team, story.vault, person.workspace.home(), person.profilePassword);
    }

    /** Unlocks the vault with the product's own code, on an engine that copies every key. */
    Hoarder(Path teamFolder, Path vaultFolder, Path home, String profilePassword) throws IOException {
        this.teamFolder = teamFolder;
        this.vaultFolder = vaultFolder;
        Engine copying = copying();
        Profile profile = new Profile(home);
        KnownTeams teams = new KnownTeams(profile, null);
        team = teams.select();
        Key profileKey = new ProfileKeys(profile, Workspaces.ONE_HASH, _ -> new SecretBytes(profilePassword.getBytes()))
                .profileKey(copying);
        Member member = new Member(team, OwnDevice.of(team).orElseThrow(), copying, profileKey);
        KeyringFolder storage = KeyringFolder.ofVault(vaultFolder);
        VaultKey vault = storage.allegedVaults(profile::seenOf).getFirst().vault();
        keyring = Keyring.unlock(
                copying,
                new Keyring.Place(vault, storage, profile.seenOf(vault.id())),
                new MemberHolder(copying, _ -> Optional.of(member)),
                teams);
        fileSystem = VaultFileSystems.openSgx(
                vaultFolder,
                new SgxCryptor(copying, keyring, keyring.nameKey().expose()),
                keyring.list().settings().shorteningThreshold(),
                null);
    }

    /** The kept key that has these public keys. */
    Key keyOf(GroupEpoch epoch) {
        return findKey(epoch.keys()).orElseThrow();
    }

    Optional<Key> findKey(PublicKeys publicKeys) {
        return Optional.ofNullable(byPublicKeys.get(publicKeys));
    }

    List<Key> keys() {
        return List.copyOf(keys.values());
    }

    List<GroupEpoch> groupEpochs() throws IOException {
        return read(
                teamFolder,
                Kind.GROUP_EPOCH,
                bytes -> GroupEpoch.read(team.charter().key(), bytes));
    }

    /** Every chunk in the vault's folder that any key within reach opens, as text. */
    List<String> decryptAll() throws IOException {
        List<Path> files = Story.filesIn(vaultFolder.resolve("d"));
        for (int known = -1; known < keys.size(); ) {
            known = keys.size();
            attackTeam();
            attackVault(files);
        }
        List<String> opened = new ArrayList<>();
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            for (int at = HEADER_BYTES; at < bytes.length; at += SEALED_CHUNK_BYTES) {
                ByteBuffer clear = ByteBuffer.allocate(Engine.CHUNK_BYTES);
                for (Key key : keys.values()) {
                    ByteBuffer sealed = ByteBuffer.wrap(bytes, at, Math.min(SEALED_CHUNK_BYTES, bytes.length - at));
                    if (engine.openChunks(key, at / SEALED_CHUNK_BYTES, sealed, clear.clear())) {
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

    void attackTeam() throws IOException {
        List<GroupEpoch> epochs = groupEpochs();
        attackPartitions(epochs.stream().map(GroupEpoch::group).distinct().toList());
        for (byte[] bytes : read(teamFolder, Kind.MANIFEST, bytes -> bytes)) {
            List<Manifest.Slot> slots = Manifest.read(bytes).slots();
            for (GroupEpoch epoch : epochs) {
                if (findKey(epoch.keys()).isEmpty()) {
                    for (Key key : keysUntriedOn(Id.hash(bytes), epoch.id())) {
                        slots.forEach(slot -> slot.unwrapGroupKey(engine, key, team.id(), epoch.id())
                                .ifPresent(this::keep));
                    }
                }
            }
        }
        for (GroupEpoch epoch : epochs) {
            for (Id parent : epoch.record().parents()) {
                keysUntriedOn(epoch.id(), parent)
                        .forEach(key -> epoch.unwrapParent(engine, key, parent).ifPresent(this::keep));
            }
        }
    }

    /** Each partition once, whether or not it lists this member: pairings are slow, and no wrap holds a device key. */
    private void attackPartitions(List<Id> groups) throws IOException {
        byte[] powers = Files.readAllBytes(
                teamFolder.resolve("objects/" + team.charter().powers() + ".rec"));
        List<Delivery> deliveries = read(
                teamFolder, Kind.DELIVERY, bytes -> Delivery.read(team.charter().key(), bytes));
        deliveries.removeIf(delivery -> findKey(delivery.device().keys()).isEmpty());
        attackHolders(deliveries);
        for (byte[] bytes : read(teamFolder, Kind.PARTITION, bytes -> bytes)) {
            if (triedPartitions.add(Id.hash(bytes))) {
                for (Delivery delivery : deliveries) {
                    Key deviceKey = findKey(delivery.device().keys()).orElseThrow();
                    for (Id group : groups) {
                        Partition.read(bytes)
                                .open(engine, deviceKey, delivery, group, powers)
                                .ifPresent(this::keep);
                    }
                }
            }
        }
    }

    /** Each holder's record that storage has, whoever's it is, and every key that it leads to. */
    private void attackHolders(List<Delivery> deliveries) throws IOException {
        for (Fields leaf : read(teamFolder, Kind.LEAF, bytes -> Fields.of(Kind.LEAF, bytes))) {
            for (byte[] entry : leaf.all(1, leaf::bytes)) {
                byte[] record = Arrays.copyOfRange(entry, Id.BYTES, entry.length);
                if (Kind.HOLDER.isClaimedBy(record) && triedHolders.add(Id.hash(record))) {
                    for (Delivery delivery : deliveries) {
                        attackHolder(Holder.read(record), delivery);
                    }
                }
            }
        }
    }

    private void attackHolder(Holder holder, Delivery delivery) throws IOException {
        Key recipient;
        try {
            recipient = holder.open(engine, findKey(delivery.device().keys()).orElseThrow(), delivery);
        } catch (CloisterException e) {
            return; // It is someone else's.
        }
        keep(recipient);
        List<KeyPage.Run> runs = read(teamFolder, Kind.KEY_PAGE, KeyPage::read).stream()
                .flatMap(page -> page.runs().stream())
                .toList();
        for (Id epoch : read(teamFolder, Kind.ATTRIBUTE_EPOCH, Id::hash)) {
            for (Terms terms : holder.holding().terms()) {
                Context context = holder.keyContext(team.id(), epoch, terms);
                runs.forEach(run -> run.find(epoch, terms)
                        .ifPresent(key -> attributeKeys.add(new AttributeKey(recipient, context, key))));
            }
        }
    }

    private void attackVault(List<Path> files) throws IOException {
        Map<Id, AccessList> lists = new HashMap<>();
        read(vaultFolder, Kind.ACCESS_LIST, bytes -> AccessList.readAny(bytes).orElseThrow())
                .forEach(list -> lists.put(list.id(), list));
        List<byte[]> contents = new ArrayList<>();
        for (Path file : files) {
            contents.add(Files.readAllBytes(file));
        }
        for (byte[] bytes : read(vaultFolder, Kind.VAULT_EPOCH, bytes -> bytes)) {
            SignedRecord record = Envelope.parse(bytes).orElseThrow().vouchedFor();
            try {
                attackEpoch(EpochRecord.read(record, lists));
            } catch (CloisterException e) {
                // The hoarder's own forgery. Its key is kept already, and is tried on the files.
            }
            for (byte[] file : contents) {
                if (file.length >= HEADER_BYTES && ByteBuffer.wrap(file).getInt(12) == Epoch.hintOf(record.id())) {
                    keysUntriedOn(record.id(), Id.hash(file))
                            .forEach(key -> unwrapHeader(file, record.id(), key).ifPresent(this::keep));
                }
            }
        }
    }

    private void attackEpoch(EpochRecord epoch) {
        findKey(epoch.list().vault().owner())
                .flatMap(key -> epoch.unsealAsOwner(engine, key))
                .ifPresent(this::keep);
        for (Seat seat : epoch.seats()) {
            switch (seat) {
                case Seat.OfGroup group ->
                    findKey(group.groupEpoch().keys())
                            .flatMap(key -> epoch.unsealAt(group, engine, key))
                            .ifPresent(this::keep);
                case Seat.OfPolicy policy ->
                    attributeKeys.forEach(
                            key -> epoch.unsealAt(policy, engine, key).ifPresent(this::keep));
            }
        }
        for (Id parent : epoch.parents()) {
            keysUntriedOn(epoch.id(), parent)
                    .forEach(key -> epoch.unwrapParent(parent, engine, key).ifPresent(this::keep));
        }
    }

    /** The keys that have been kept since this wrap, which the ids name, was last asked about. */
    private List<Key> keysUntriedOn(Id... wrap) {
        Integer tried = keysTried.put(List.of(wrap), keys.size());
        return keys.values().stream().skip(tried == null ? 0 : tried).toList();
    }

    /** As docs/formats/vault.md gives it. */
    private Optional<Key> unwrapHeader(byte[] file, Id epoch, Key key) {
        byte[] wrapped = ByteBuffer.allocate(Engine.WRAPPED_BYTES)
                .put(file, 0, 12)
                .put(file, 20, 48)
                .array();
        return engine.unwrap(key, Context.of("file-header", epoch.bytes(), Arrays.copyOfRange(file, 12, 20)), wrapped);
    }

    interface Parser<T> {
        T parse(byte[] bytes) throws IOException;
    }

    private static boolean isWhole(byte[] record) {
        return Preamble.of(record).orElseThrow().length() == record.length;
    }

    static <T> List<T> read(Path folder, Kind kind, Parser<T> parser) throws IOException {
        List<T> records = new ArrayList<>();
        for (Path file : Story.filesIn(folder)) {
            for (byte[] bytes : Packs.recordsIn(file)) {
                // A download that is under way may have been overheard, beside the whole record.
                if (kind.isClaimedBy(bytes) && isWhole(bytes)) {
                    records.add(parser.parse(bytes));
                }
            }
        }
        return records;
    }

    void keep(Key key) {
        Context copy = Context.of("copy");
        keys.computeIfAbsent(Id.of(engine.commit(key, copy)), _ -> {
            Key kept = engine.unwrap(key, copy, engine.wrap(key, copy, key)).orElseThrow();
            byPublicKeys.put(engine.publicKeys(kept), kept);
            return kept;
        });
    }

    /** The engine, keeping each key that passes through it. */
    Engine copying() {
        return (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Schemes.class}, (_, method, arguments) -> {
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
