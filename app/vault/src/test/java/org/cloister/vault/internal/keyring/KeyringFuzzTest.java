package org.cloister.vault.internal.keyring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.Outline.ENGINE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.keyring.AccessList.Phase;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.password.Stretch;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.usecase.Workspaces;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;

/** A vault's keyring, from someone who holds the keys of its owner, a team, a sharer and a group. */
class KeyringFuzzTest extends FuzzTarget {
    private static final Instant NOW = Instant.EPOCH;
    private static final Id TEAM = Id.hash(new byte[0]);
    private static final Id GROUP = Id.hash(new byte[1]);
    private static final Key TEAM_KEY = Outline.key(1);
    private static final Key SHARER = Outline.key(2);
    private static final Key GROUP_KEY = Outline.key(3);
    private static final TeamDirectory NO_TEAMS = _ -> Optional.empty();

    private static final Stretch BOUNDED = (costs, password, key) -> {
        assertThat(costs.getMemory()).isBetween(19 * 1024, 512 * 1024);
        assertThat(costs.getIterations()).isBetween(2, 16);
        assertThat(costs.getLanes()).isBetween(1, 16);
        Workspaces.ONE_HASH.derive(costs, password, key);
    };

    private final SecretBytes ownerKey = new SecretBytes(Outline.secret(0));
    private final SecretBytes nameKey = new SecretBytes(new byte[Keyring.NAME_KEY_BYTES]);
    private final SecretBytes password = new SecretBytes(new byte[] {'p'});
    private final OwnerHolder owner = new OwnerHolder(ENGINE, ownerKey);
    private final VaultKey vault = VaultKey.first(owner.publicKeys());

    @Override
    protected List<Parser> parsers(Path scratch) throws IOException {
        Grant toGroup = grant(Kind.GRANT, draft -> draft.id(4, GROUP).text(5, "staff"));
        byte[] policy = Policy.parse("a or b").bytes();
        Grant toPolicy = grant(Kind.POLICY_GRANT, draft -> draft.bytes(4, policy));
        AccessList first = list(List.of(), List.of(), Phase.OPEN);
        AccessList shared = list(List.of(first), List.of(toGroup), Phase.OPEN);
        AccessList fork = list(List.of(first), List.of(toPolicy), Phase.FROZEN);
        SignedRecord firstEpoch = EpochRecord.make(ENGINE, owner.key(), nameKey, first, List.of(), List.of());
        Key firstKey = EpochRecord.read(firstEpoch, Map.of(first.id(), first))
                .unsealAsOwner(ENGINE, owner.key())
                .orElseThrow();
        SignedRecord sharedEpoch = EpochRecord.make(
                ENGINE,
                GROUP_KEY,
                nameKey,
                shared,
                List.of(seatOf(toGroup)),
                List.of(new Epoch(firstEpoch.id(), firstKey)));
        SignedRecord succession =
                Succession.sign(vault, new VaultKey(vault.id(), ENGINE.publicKeys(SHARER)), NOW, owner);

        KeyringFolder spare = new KeyringFolder(scratch.resolve("spare"));
        new Passwords(spare, vault).replace(ENGINE, BOUNDED, ownerKey, password);
        byte[] passwordRecord = Files.readAllBytes(Disk.children(spare.path()).getFirst());
        byte[] retired = new RootKey.Master(Scheme.SIV_GCM, 220, nameKey)
                .retireUnder(new RootKey.Owner(vault.id(), ownerKey), ENGINE);

        Path folder = scratch.resolve("run");
        return List.of(
                new Parser(
                        "epoch",
                        40,
                        List.of(outline(shared.record(), sharedEpoch), outline(fork.record(), epochOf(fork))),
                        KeyringFuzzTest::readEpoch),
                new Parser(
                        "keyring",
                        20,
                        List.of(
                                outline(first.record(), firstEpoch, succession),
                                outline(first.record(), shared.record(), firstEpoch, sharedEpoch),
                                outline(first.record(), shared.record(), fork.record(), firstEpoch)),
                        input -> unlock(store(folder, input))),
                new Parser("password", 30, List.of(Outline.of(passwordRecord)), input -> {
                    Passwords passwords = new Passwords(store(folder, input).storage(), vault);
                    assertThat(accepted(passwords.open(ENGINE, BOUNDED, password))
                                    .expose())
                            .isEqualTo(ownerKey.expose());
                }),
                new Parser("retired key", 30, List.of(Outline.of(retired)), input -> {
                    List<RootKey> keys = RootKey.retiredUnder(
                            ownerKey, store(folder, input).storage().epochs(), ENGINE);
                    assertThat(accepted(keys.stream().findAny()).secret().expose())
                            .isEqualTo(nameKey.expose());
                }));
    }

    private static void readEpoch(byte[] input) throws CloisterException {
        List<byte[]> records = Outline.fill(input);
        AccessList list = accepted(AccessList.readAny(records.getFirst()));
        SignedRecord signed = accepted(Envelope.parse(records.getLast()).flatMap(Envelope::verifySelfSigned));
        EpochRecord epoch = EpochRecord.read(signed, Map.of(list.id(), list));
        assertThat(epoch.seats().stream().map(Seat::grant)).containsExactlyElementsOf(list.grants());
    }

    /** What unlocking, checking, reviewing and repairing read. */
    private void unlock(Keyring.Place place) throws IOException {
        KeyringCheck check = new KeyringCheck(place.storage());
        check.unreadable();
        check.history(vault, place.seen());
        Exposure.allIn(place.storage(), vault);
        try (Keyring keyring = Keyring.unlock(ENGINE, place, owner, NO_TEAMS)) {
            assertThat(keyring.nameKey().expose()).isEqualTo(nameKey.expose());
            assertThat(check.isBehind(place.seen())).isFalse();
            if (keyring.obstacle().isEmpty()) {
                assertThat(keyring.isFresh(keyring.forWriting())).isTrue();
                assertThat(place.storage().allegedVaults(_ -> place.seen())).isNotEmpty();
            } else if (keyring.resurvey().heads().size() > 1) {
                new Ownership(keyring, owner, () -> NOW).merge();
                assertThat(keyring.resurvey().heads()).hasSize(1);
            }
        }
    }

    /** Each record goes where its kind belongs, and one of any other kind among the epochs. */
    private Keyring.Place store(Path folder, byte[] outline) throws IOException {
        Disk.deleteTree(folder);
        Path storage = Files.createDirectories(folder.resolve("storage"));
        Map<Kind, String> prefixes =
                Map.of(Kind.ACCESS_LIST, "list-", Kind.PASSWORD, "password-", Kind.SUCCESSION, "owner-");
        for (byte[] record : Outline.fill(outline)) {
            Optional<Kind> kind = prefixes.keySet().stream()
                    .filter(each -> each.isClaimedBy(record))
                    .findAny();
            Files.write(storage.resolve(kind.map(prefixes::get).orElse("epoch-") + Id.hash(record) + ".rec"), record);
        }
        return new Keyring.Place(vault, new KeyringFolder(storage), new KeyringFolder(folder.resolve("seen")));
    }

    private AccessList list(List<AccessList> parents, List<Grant> grants, Phase phase) throws CloisterException {
        AccessList.Settings settings =
                new AccessList.Settings(vault.commitmentTo(nameKey.expose()), 220, true, Optional.of(new Era(TEAM, 1)));
        return AccessList.sign(vault, parents, NOW, settings, grants, phase, owner);
    }

    private Grant grant(Kind kind, UnaryOperator<Draft> grantee) throws CloisterException {
        Draft delivery = new Draft(Kind.DELIVERY)
                .bytes(1, Identity.first(new Address("a@b")).bytes())
                .bytes(2, ENGINE.publicKeys(SHARER).bytes())
                .bytes(3, new byte[1]);
        Draft grant = grantee.apply(new Draft(kind).time(1, NOW).id(2, TEAM).id(3, Outline.signingKey(1)))
                .bytes(6, delivery.sign(TEAM, ENGINE, TEAM_KEY).bytes());
        return Grant.read(vault, grant.sign(vault.id(), ENGINE, SHARER).bytes());
    }

    private static Seat seatOf(Grant grant) throws CloisterException {
        Draft epoch = new Draft(Kind.GROUP_EPOCH)
                .id(1, GROUP)
                .id(2, GROUP)
                .bytes(3, ENGINE.publicKeys(GROUP_KEY).bytes());
        return Seat.read(grant, epoch.sign(TEAM, ENGINE, TEAM_KEY).bytes(), TEAM);
    }

    /** For a list with one policy. It has the right shape, and holds no key. */
    private SignedRecord epochOf(AccessList list) {
        Draft attributeEpoch =
                new Draft(Kind.ATTRIBUTE_EPOCH).id(1, TEAM).bytes(2, new byte[AttributeEpoch.PUBLIC_KEY_BYTES]);
        Draft epoch = new Draft(Kind.VAULT_EPOCH)
                .id(1, list.id())
                .id(2, TEAM)
                .bytes(3, new byte[Keyring.NAME_KEY_BYTES + Engine.OVERHEAD_BYTES])
                .bytes(4, new byte[Engine.SEALED_BYTES])
                .bytes(5, attributeEpoch.sign(TEAM, ENGINE, TEAM_KEY).bytes())
                .bytes(6, new byte[1])
                .id(8, TEAM);
        return owner.sign(epoch, vault);
    }

    private static byte[] outline(SignedRecord... records) {
        return Outline.of(Stream.of(records).map(SignedRecord::bytes).toList(), Map.of());
    }
}
