package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.Floods;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;

/** Where a vault's keyring lies, in its synced folder or in a profile's copy. Nothing in it is trusted as it stands. */
public record KeyringFolder(Path path) {
    public static final String NAME = "keyring";

    /** Each costs a reading of the successions. An honest folder has one for each conversion. */
    private static final int MAX_VAULTS = 64;

    /** Nothing that follows an ended list reopens its vault. */
    private static final Comparator<AccessList> LAST_WORD = Comparator.comparing(
                    (AccessList list) -> list.phase() == AccessList.Phase.ENDED)
            .thenComparingLong(list -> list.record().height());

    public static KeyringFolder ofVault(Path vault) {
        return new KeyringFolder(vault.resolve(NAME));
    }

    RecordFolder lists() {
        return new RecordFolder(path, "list-");
    }

    RecordFolder epochs() {
        return new RecordFolder(path, "epoch-");
    }

    RecordFolder passwords() {
        return new RecordFolder(path, "password-");
    }

    RecordFolder successions() {
        return new RecordFolder(path, "owner-");
    }

    /** Forgets each record that hands the vault to other keys: the successions, and the lists that end it. */
    public void forgetHandovers() throws IOException {
        successions().delete(successions().list().keySet());
        lists().delete(endings());
    }

    /** The lists with which an owner has converted the vault to {@code v1}. */
    List<Id> endings() throws IOException {
        List<Id> endings = new ArrayList<>();
        for (byte[] bytes : lists().readAll(new ArrayList<>()).values()) {
            AccessList.readAny(bytes)
                    .filter(list -> list.phase() == AccessList.Phase.ENDED)
                    .ifPresent(list -> endings.add(list.id()));
        }
        return endings;
    }

    public boolean hasList() throws IOException {
        return !lists().list().isEmpty();
    }

    /**
     * For each vault that claims to live here, the highest list of its present owner key. That is one list, unless two
     * vaults were made at once, a list was planted, or a key has two successors. A password, a pin or a grant must still
     * vouch for the vault.
     *
     * @param seenOf what the profile has seen of a vault
     * @throws CloisterException if there is none
     */
    public List<AccessList> allegedVaults(Function<Id, KeyringFolder> seenOf) throws IOException {
        List<CloisterException> unread = new ArrayList<>();
        Map<VaultKey, AccessList> highest = highestLists(unread);
        List<AccessList> present = new ArrayList<>();
        List<Id> vaults = highest.keySet().stream().map(VaultKey::id).distinct().toList();
        if (vaults.size() > MAX_VAULTS) {
            throw Floods.refusal(path, MAX_VAULTS + " vaults' keys");
        }
        for (Id vault : vaults) {
            Lineage lineage = new Lineage(vault, this, seenOf.apply(vault));
            lineage.presentAmong(highest.keySet()).forEach(key -> present.add(highest.get(key)));
        }
        if (present.isEmpty()) {
            Obstacles.throwGravest(unread);
            throw CloisterException.syncing("The vault's keys have not arrived in " + path
                    + ". Let its folder finish syncing, then try again.");
        }
        return present;
    }

    /** For what goes by a key or its list without unlocking: a newer release may have replaced either. */
    public void requireNothingNewerBy(VaultKey key) throws IOException {
        for (RecordFolder folder : List.of(lists(), successions())) {
            Obstacles.throwGravest(
                    key.tooNewAmong(folder.readAll(new ArrayList<>()).values()).stream()
                            .toList());
        }
    }

    /** The owner key of a keyring that has only one. Nothing vouches for it. */
    public VaultKey allegedKey() throws IOException {
        return highestLists(new ArrayList<>()).keySet().stream()
                .findFirst()
                .orElseThrow(() -> Fields.malformed(Kind.ACCESS_LIST));
    }

    private Map<VaultKey, AccessList> highestLists(List<CloisterException> unread) throws IOException {
        Map<VaultKey, AccessList> highest = new LinkedHashMap<>();
        for (byte[] bytes : lists().readAll(unread).values()) {
            try {
                AccessList.readAny(bytes)
                        .ifPresent(list -> highest.merge(list.vault(), list, BinaryOperator.maxBy(LAST_WORD)));
            } catch (CloisterException e) {
                unread.add(e);
            }
        }
        return highest;
    }
}
