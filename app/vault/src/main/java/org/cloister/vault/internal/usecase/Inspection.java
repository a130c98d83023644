package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.format.TeamKey;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.vault.internal.check.Orphans;
import org.cloister.vault.internal.check.TreeCheck;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.fs.VaultFileSystems;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.KeyringCheck;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Site;
import org.cloister.vault.internal.protect.State;
import org.cloister.vault.internal.rekey.NextKeys;
import org.cloister.vault.internal.v1.KeyFile;
import org.cloister.vault.internal.v1.V1Vault;
import org.jspecify.annotations.Nullable;

/** One check of a vault: first its records, which need no key, and then its files if it unlocks. */
final class Inspection {
    private final Workspace workspace;
    private final Path folder;
    private final @Nullable Password password;
    private final @Nullable Path teamFolder;
    private final KeyringCheck keyring;
    private final Set<Finding> findings = new LinkedHashSet<>();

    Inspection(Workspace workspace, Path folder, @Nullable Password password, @Nullable Path teamFolder) {
        this.workspace = workspace;
        this.folder = folder;
        this.password = password;
        this.teamFolder = teamFolder;
        this.keyring = new KeyringCheck(KeyringFolder.ofVault(folder));
    }

    List<Finding> findings() throws IOException {
        try {
            checkKeyFolders();
            Unlocker unlocker = new Unlocker(workspace, folder, teamFolder);
            if (unlocker.place().mode() == VaultMode.V1) {
                checkV1(unlocker);
            } else {
                checkSgx(unlocker);
            }
        } catch (CloisterException e) {
            Finding refusal = Finding.of(folder, e);
            findings.add(new Finding(refusal.kind(), refusal.path(), "No file was checked. " + refusal.message()));
        }
        return List.copyOf(findings);
    }

    /** The teams of this profile's that a list names. */
    static List<KnownTeam> teamsOf(AccessList list, KnownTeams known) throws IOException {
        List<KnownTeam> teams = new ArrayList<>();
        for (TeamKey key : list.grants().stream().map(Grant::team).distinct().toList()) {
            known.find(key).ifPresent(teams::add);
        }
        return teams;
    }

    private void checkKeyFolders() throws IOException {
        findings.addAll(keyring.unreadable());
        findings.addAll(new RecordCheck(new Generations(workspace, folder, teamFolder).retiredFolder()).findings());
        NextKeys next = new NextKeys(folder);
        if (next.exist()) {
            findings.add(Finding.Kind.UNFINISHED_REKEY.at(
                    next.path(),
                    "A rekey or conversion has not finished. If it"
                            + " is neither running nor syncing, the vault's owner must run the same command again."));
        }
    }

    private void checkV1(Unlocker unlocker) throws IOException {
        try (V1Vault.Unlocked unlocked = unlocker.openV1(password);
                VaultFileSystem files = VaultFileSystems.openStock(folder, unlocked, readOnly())) {
            if (KeyFile.holdsAnotherVault(folder, unlocked.key().getEncoded())) {
                findings.add(KeyringCheck.secondVault(folder));
            }
            checkFiles(files);
        }
    }

    private void checkSgx(Unlocker unlocker) throws IOException {
        List<AccessList> candidates = unlocker.place().candidates();
        UnlockedKeyring unlocked;
        try {
            unlocked = password == null ? unlocker.asMember() : unlocker.asOwner(password);
        } catch (CloisterException e) {
            if (candidates.size() == 1 && (e.reason() == Reason.DAMAGED || e.reason() == Reason.SYNCING)) {
                checkRecords(candidates.getFirst());
            }
            throw e;
        }
        try (unlocked;
                VaultFileSystem files = unlocked.openFiles(readOnly())) {
            checkRecords(unlocked.keyring().list());
            if (unlocked.sharesFolderWithV1()) {
                findings.add(KeyringCheck.secondVault(folder.resolve(KeyFile.NAME)));
            }
            Optional<CloisterException> obstacle = unlocked.keyring().obstacle();
            if (obstacle.isPresent()) {
                addUnlessExplained(Finding.of(folder, obstacle.get()));
            }
            if (files.scribe().isPresent()) {
                checkLedger(files.scribe().get().ledger());
            }
            checkFiles(files);
        }
    }

    private void checkLedger(Ledger ledger) throws IOException {
        Path stored = folder.resolve(Site.FOLDER);
        State state = ledger.state();
        Optional<CloisterException> obstacle = ledger.obstacle();
        if (obstacle.isPresent()) {
            findings.add(
                    state.isForked()
                            ? Finding.Kind.FORK.at(stored, obstacle.get().getMessage())
                            : Finding.of(stored, obstacle.get()));
        } else if (!state.unsettled().isEmpty()) {
            findings.add(Finding.Kind.UNFINISHED_WRITE.at(
                    stored,
                    "Changes that are under way or were cut short: "
                            + state.unsettled().size() + ". Storage can still undo"
                            + " those unnoticed. If nobody is writing, `cloister check --repair` settles them."));
        }
    }

    private void checkRecords(AccessList list) throws IOException {
        KeyringFolder seen = workspace.profile().seenOf(list.vault().id());
        findings.addAll(keyring.history(list.vault(), seen));
        boolean lacksV1Keys = keyring.predatesConversion(seen) && !Files.exists(folder.resolve(KeyFile.NAME));
        if (lacksV1Keys || keyring.predatesRekey(seen)) {
            findings.add(Finding.Kind.BEHIND.at(
                    folder,
                    "This folder lacks the vault's new keys, which no profile"
                            + " keeps. To go back to a backup from before a rekey or conversion, run `cloister forget`, then"
                            + " `cloister check --repair` and `cloister rekey` with the old password."));
        }
        for (KnownTeam team : teamsOf(list, new KnownTeams(workspace.profile(), teamFolder))) {
            findings.addAll(new TeamCheck(team).findings());
        }
    }

    /** What stops writes has mostly been found already, in more detail. */
    private void addUnlessExplained(Finding obstacle) {
        if (Finding.gravest(findings).compareTo(obstacle.kind().severity()) < 0) {
            findings.add(obstacle);
        }
    }

    private void checkFiles(VaultFileSystem files) throws IOException {
        boolean hasOtherKeys = hasOtherKeys(findings);
        TreeCheck tree = new TreeCheck(files);
        Orphans orphans = new Orphans(files, tree);
        findings.addAll(tree.findings());
        findings.addAll(orphans.findings());
        for (Path stored : hasOtherKeys ? List.<Path>of() : orphans.unreadable()) {
            findings.add(Finding.Kind.UNREADABLE_FOLDER.at(
                    stored,
                    "No name leads to " + stored + ", and the vault's"
                            + " present keys read nothing in it. If it has finished syncing, the vault's owner can clear it up"
                            + " with `cloister check --repair`."));
        }
    }

    /** Whether there are keys in the folder that account for content folders which the vault's own do not read. */
    static boolean hasOtherKeys(Collection<Finding> findings) {
        return findings.stream()
                .map(Finding::kind)
                .anyMatch(kind -> kind == Finding.Kind.SECOND_VAULT || kind == Finding.Kind.UNFINISHED_REKEY);
    }

    private static CloisterException readOnly() {
        return CloisterException.invalidInput("A check changes nothing.");
    }
}
