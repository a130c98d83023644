package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;

/** Where a vault's keyring lies, in its synced folder or in a profile's copy. Nothing in it is trusted as it stands. */
public record KeyringFolder(Path path) {
    public static final String NAME = "keyring";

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

    public boolean hasList() throws IOException {
        return !lists().list().isEmpty();
    }

    /**
     * The highest list of each vault that claims to live here: one vault, unless two were made at once or a list was
     * planted. Each list is consistent with itself; a password, a pin or a grant must still vouch for its vault.
     *
     * @throws CloisterException if there is none
     */
    public List<AccessList> allegedVaults() throws IOException {
        List<AccessList> found = new ArrayList<>();
        List<CloisterException> unread = new ArrayList<>();
        for (Map.Entry<Id, List<Path>> claim : lists().list().entrySet()) {
            try {
                AccessList.readAny(lists().read(claim.getKey(), claim.getValue()))
                        .ifPresent(found::add);
            } catch (CloisterException e) {
                unread.add(e);
            }
        }
        if (found.isEmpty()) {
            Obstacles.throwGravest(unread);
            throw CloisterException.syncing("The vault's keys have not arrived in " + path
                    + ". Let its folder finish syncing, then try again.");
        }
        found.sort(Comparator.comparingLong(list -> list.record().height()));
        Map<VaultKey, AccessList> highest = new LinkedHashMap<>();
        found.forEach(list -> highest.put(list.vault(), list));
        return List.copyOf(highest.values());
    }
}
