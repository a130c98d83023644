package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.vault.internal.password.SecretBytes;

/** A {@link Hoarder} who writes too: records under old group keys, and under keys of their own making. */
public final class Forger implements AutoCloseable {
    private final Path team;
    private final Path vault;
    private final Hoarder hoarder;

    /** Start it while the profile is still a member. */
    public Forger(Path team, Path vault, Path profile, String profilePassword) throws IOException {
        this.team = team;
        this.vault = vault;
        hoarder = new Hoarder(team, vault, profile, profilePassword);
    }

    /** Writes a record into the forger's own folders, and returns its file. */
    public Path forge(Random random) throws IOException {
        hoarder.attackTeam();
        return switch (random.nextInt(6)) {
            case 0 -> write(vault, "keyring/list-", list(random));
            case 1 -> {
                SignedRecord entry = logEntry(random);
                yield write(team, "log/%010d-".formatted(entry.height()), entry);
            }
            default -> write(vault, "keyring/epoch-", epoch(random));
        };
    }

    /** Every chunk in the vault's folder that any key within reach opens, as text. */
    public List<String> decryptAll() throws IOException {
        return hoarder.decryptAll();
    }

    @Override
    public void close() throws IOException {
        hoarder.close();
    }

    /** Sealed to any epochs of any list's groups, and valid if the forger has the key of one of those. */
    private SignedRecord epoch(Random random) throws IOException {
        AccessList list = recentOf(lists(), random);
        List<Seat.OfGroup> seats = new ArrayList<>();
        for (Grant grant : list.grants()) {
            List<GroupEpoch> epochs = hoarder.groupEpochs().stream()
                    .filter(epoch -> epoch.group().equals(((Grantee.Members) grant.grantee()).group()))
                    .sorted(Comparator.comparingLong(GroupEpoch::height))
                    .toList();
            Id entry = random.nextBoolean() ? recentOf(log(), random).id() : Id.hash(new byte[random.nextInt(99)]);
            seats.add(new Seat.OfGroup(grant, epochs.get(random.nextInt(epochs.size())), entry));
        }
        List<Epoch> falseParents = new ArrayList<>();
        if (random.nextBoolean()) {
            for (SignedRecord parent : records(vault, Kind.VAULT_EPOCH)) {
                falseParents.add(new Epoch(parent.id(), anyKey()));
            }
        }
        Key signer = seats.stream()
                .flatMap(seat -> hoarder.findKey(seat.groupEpoch().keys()).stream())
                .findFirst()
                .orElseGet(this::anyKey);
        return EpochRecord.make(
                hoarder.copying(), signer, hoarder.keyring.nameKey(), list, List.copyOf(seats), falseParents);
    }

    /** Follows a real list, with the groups that the forger knew and the forger as owner. */
    private SignedRecord list(Random random) throws IOException {
        AccessList known = hoarder.keyring.list();
        try (OwnerHolder owner = new OwnerHolder(hoarder.copying(), SecretBytes.random(Key.BYTES))) {
            return AccessList.sign(
                            new VaultKey(known.vault().id(), owner.publicKeys()),
                            List.of(recentOf(lists(), random)),
                            Instant.now(),
                            known.settings(),
                            known.grants(),
                            AccessList.Phase.OPEN,
                            owner)
                    .record();
        }
    }

    private SignedRecord logEntry(Random random) throws IOException {
        SignedRecord parent = recentOf(log(), random);
        return new Draft(Kind.LOG_ENTRY)
                .after(List.of(parent))
                .time(1, Instant.now())
                .text(2, "the administrator")
                .sign(parent.scope(), hoarder.engine, hoarder.engine.generate());
    }

    private Key anyKey() {
        return hoarder.keyring.all().getFirst().key();
    }

    private List<AccessList> lists() throws IOException {
        List<AccessList> lists = new ArrayList<>();
        for (SignedRecord record : records(vault, Kind.ACCESS_LIST)) {
            lists.add(AccessList.read(record));
        }
        return lists;
    }

    private List<SignedRecord> log() throws IOException {
        return records(team, Kind.LOG_ENTRY);
    }

    /** Lowest first. */
    private static List<SignedRecord> records(Path folder, Kind kind) throws IOException {
        return Hoarder.read(folder, kind, bytes -> Envelope.parse(bytes).orElseThrow()).stream()
                .map(Envelope::vouchedFor)
                .sorted(Comparator.comparingLong(SignedRecord::height))
                .toList();
    }

    private static <T> T recentOf(List<T> oldestFirst, Random random) {
        return oldestFirst.get(Math.max(0, oldestFirst.size() - 1 - random.nextInt(5) / 2));
    }

    private static Path write(Path folder, String prefix, SignedRecord record) throws IOException {
        return Files.write(folder.resolve(prefix + record.id() + ".rec"), record.bytes());
    }
}
