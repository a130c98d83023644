package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.storage.SetAside;

/** Checks a keyring's records, and undoes a restore (R7). It needs no key, so it also serves a vault that does not unlock. */
public final class KeyringCheck {
    private final KeyringFolder storage;

    public KeyringCheck(KeyringFolder storage) {
        this.storage = storage;
    }

    /** The records that have no good copy. */
    public List<Finding> unreadable() throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (RecordFolder kind :
                List.of(storage.lists(), storage.successions(), storage.epochs(), storage.passwords())) {
            findings.addAll(new RecordCheck(kind).findings());
        }
        return findings;
    }

    /** What is wrong with one vault's history, and which records are ignored. Those of its other owner keys pass. */
    public List<Finding> history(VaultKey vault, KeyringFolder seen) throws IOException {
        RecordCheck lists = new RecordCheck(storage.lists());
        List<Finding> findings = new ArrayList<>(chainOf(vault, seen).findings(lists, seen.lists(), storage.path()));
        Map<Id, AccessList> signed = new HashMap<>();
        Set<Id> vaults = new HashSet<>(Set.of(vault.id()));
        for (Id id : lists.whole()) {
            Optional<AccessList> list = AccessList.readAny(lists.read(id));
            if (list.isEmpty()) {
                findings.add(lists.ignored(id));
                continue;
            }
            signed.put(id, list.get());
            if (list.get().phase() == AccessList.Phase.ENDED) {
                vaults.add(list.get().vault().id());
            }
        }
        signed.values().stream()
                .filter(list -> !vaults.contains(list.vault().id()))
                .findAny()
                .ifPresent(list -> findings.add(secondVault(storage.path())));
        RecordCheck successions = new RecordCheck(storage.successions());
        successions.behind(seen.successions(), Lineage.BEHIND).ifPresent(findings::add);
        for (Id id : successions.whole()) {
            if (Succession.read(successions.read(id)).isEmpty()) {
                findings.add(successions.ignored(id));
            }
        }
        RecordCheck epochs = new RecordCheck(storage.epochs());
        for (Id id : epochs.whole()) {
            if (!isEpoch(epochs.read(id), signed)) {
                findings.add(epochs.ignored(id));
            }
        }
        return findings;
    }

    public static Finding secondVault(Path keys) {
        return Finding.Kind.SECOND_VAULT.at(
                keys,
                "A second vault was created in this folder. Its keys in " + keys
                        + " and its files are left as they are. The manual's page on syncing says how to part the two.");
    }

    /**
     * Puts back the lists and successions that the profile has kept, and returns how many. It holds back one that hands
     * the vault to keys that storage has lost as well, since nobody could open the vault then.
     *
     * @param hasV1Keys whether the keys that an ended list hands over to are in storage
     */
    public int putBack(KeyringFolder seen, boolean hasV1Keys, SetAside aside) throws IOException {
        int count = 0;
        RecordCheck lists = new RecordCheck(storage.lists());
        List<Id> heldBack = hasV1Keys ? List.of() : seen.endings();
        for (byte[] bytes : seen.lists().readAll(new ArrayList<>()).values()) {
            count += !heldBack.contains(Id.hash(bytes)) && lists.putBack("", bytes, aside) ? 1 : 0;
        }
        List<Succession> kept = successionsIn(seen);
        List<Succession> stored = successionsIn(storage);
        if (leadsToKeys(kept)) {
            RecordCheck successions = new RecordCheck(storage.successions());
            for (Succession step : kept) {
                boolean isTaken = stored.stream().anyMatch(other -> other.from().equals(step.from()));
                count += !isTaken && successions.putBack("", step.record().bytes(), aside) ? 1 : 0;
            }
        }
        return count;
    }

    /** Whether the profile has kept a list or a succession that is not whole in storage. */
    public boolean isBehind(KeyringFolder seen) throws IOException {
        return !new RecordCheck(storage.lists()).hasAllOf(seen.lists())
                || !new RecordCheck(storage.successions()).hasAllOf(seen.successions());
    }

    /** Whether the profile has seen a change of keys of which storage has neither the record nor the keys. */
    public boolean predatesRekey(KeyringFolder seen) throws IOException {
        RecordCheck stored = new RecordCheck(storage.successions());
        List<Succession> kept = successionsIn(seen);
        return !kept.stream().allMatch(step -> stored.has(step.record().id())) && !leadsToKeys(kept);
    }

    /** Whether the profile has seen a conversion to {@code v1} of which storage has no record. */
    public boolean predatesConversion(KeyringFolder seen) throws IOException {
        return !seen.endings().isEmpty() && storage.endings().isEmpty();
    }

    /** The lists and successions that cannot be read, and so stop writes, though no verified record names them. */
    public List<Path> blockingStrays(VaultKey vault, KeyringFolder seen) throws IOException {
        Set<Id> named = new HashSet<>(chainOf(vault, seen).named());
        named.addAll(seen.lists().list().keySet());
        named.addAll(seen.successions().list().keySet());
        return strays(named, storage.lists(), storage.successions());
    }

    /** The epochs and password records that cannot be read. Take them away only if the whole vault reads without. */
    public List<Path> otherStrays() throws IOException {
        return strays(Set.of(), storage.epochs(), storage.passwords());
    }

    private static List<Path> strays(Set<Id> named, RecordFolder... folders) throws IOException {
        List<Path> strays = new ArrayList<>();
        for (RecordFolder folder : folders) {
            strays.addAll(new RecordCheck(folder).strays(named));
        }
        return strays;
    }

    private Chain chainOf(VaultKey vault, KeyringFolder seen) throws IOException {
        return Survey.listsIn(new Keyring.Place(vault, storage, seen));
    }

    private boolean leadsToKeys(List<Succession> steps) throws IOException {
        for (Succession step : steps) {
            if (new Passwords(storage, step.to()).exist()) {
                return true;
            }
        }
        return false;
    }

    private static List<Succession> successionsIn(KeyringFolder folder) throws IOException {
        return folder.successions().readAll(new ArrayList<>()).values().stream()
                .flatMap(bytes -> Succession.read(bytes).stream())
                .toList();
    }

    private static boolean isEpoch(byte[] bytes, Map<Id, AccessList> lists) {
        try {
            EpochRecord.read(
                    Envelope.parse(bytes)
                            .flatMap(Envelope::verifySelfSigned)
                            .orElseThrow(() -> Fields.malformed(Kind.VAULT_EPOCH)),
                    lists);
            return true;
        } catch (CloisterException e) {
            return false;
        }
    }
}
