package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.check.Orphans;
import org.cloister.vault.internal.check.TreeCheck;
import org.cloister.vault.internal.check.TreeCopy;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.keyring.AccessList;
import org.cloister.vault.internal.keyring.KeyringCheck;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.v1.KeyFile;
import org.jspecify.annotations.Nullable;

/** One repair of a vault. Each step stands alone: one that damage or lag stops is left to the check that follows. */
final class VaultRepair {
    private static final Set<Finding.Kind> OF_FOLDERS = Set.of(
            Finding.Kind.SYNCING,
            Finding.Kind.ORPHAN,
            Finding.Kind.RESCUED,
            Finding.Kind.TWO_NAMES,
            Finding.Kind.UNREADABLE_FOLDER,
            Finding.Kind.DAMAGED);

    private static final Set<Finding.Kind> OF_LEDGER = Set.of(Finding.Kind.FORK, Finding.Kind.UNFINISHED_WRITE);

    private interface Step {
        void run() throws IOException;
    }

    private final Workspace workspace;
    private final Path folder;
    private final @Nullable Password password;
    private final @Nullable Path teamFolder;
    private final Mending mending;
    private final KeyringCheck keyring;

    VaultRepair(
            Workspace workspace, Path folder, @Nullable Password password, @Nullable Path teamFolder, Mending mending) {
        this.workspace = workspace;
        this.folder = folder;
        this.password = password;
        this.teamFolder = teamFolder;
        this.mending = mending;
        this.keyring = new KeyringCheck(KeyringFolder.ofVault(folder));
    }

    void run() throws IOException {
        attempt(this::undoRestore);
        Password owners = password;
        if (owners != null) {
            attempt(() -> mendKeyring(owners));
            attempt(() -> workspace
                    .rekeying()
                    .collectLateFiles(folder, owners, teamFolder)
                    .forEach(path -> mending.note("A file that arrived under old keys is now " + path + ".")));
        }
        List<Finding> findings = new Inspection(workspace, folder, password, teamFolder).findings();
        if (findings.stream().map(Finding::kind).anyMatch(OF_LEDGER::contains)) {
            attempt(this::mendLedger);
        }
        if (findings.stream().map(Finding::kind).anyMatch(OF_FOLDERS::contains)) {
            attempt(() -> mendFolders(Inspection.hasOtherKeys(findings)));
        }
    }

    /** It needs no password: it writes only signed records that this profile has verified. */
    private void undoRestore() throws IOException {
        if (unlocker().place().mode() == VaultMode.V1) {
            return;
        }
        boolean hasV1Keys = Files.exists(folder.resolve(KeyFile.NAME));
        for (AccessList list : unlocker().place().candidates()) {
            if (keyring.isBehind(seenOf(list.vault())) && belongsHere(list.vault())) {
                mending.notePutBack(keyring.putBack(seenOf(list.vault()), hasV1Keys, new SetAside(folder)), folder);
            }
        }
        for (AccessList list : unlocker().place().candidates()) {
            for (KnownTeam team : Inspection.teamsOf(list, new KnownTeams(workspace.profile(), teamFolder))) {
                mending.repair(team);
            }
        }
    }

    /** Anyone who has one list of a vault can plant it in another folder, to be given all the rest (R5). */
    private boolean belongsHere(VaultKey vault) throws IOException {
        return workspace.profile().places().vaultAt(folder).equals(Optional.of(vault.id()))
                || mending.agrees("This profile has not opened a vault in " + folder + ", but has more access lists of"
                        + " one that claims to be there. They name its groups and who shared it. Copy them there?");
    }

    private void mendKeyring(Password owners) throws IOException {
        if (unlocker().place().mode() == VaultMode.V1) {
            return;
        }
        try (Unlocker.Owned owned = unlocker().openPassword(owners)) {
            mending.setRecordsAside(keyring.blockingStrays(owned.vault(), seenOf(owned.vault())), folder);
        }
        workspace.sharing().repair(folder, owners, teamFolder).forEach(mending::note);
    }

    private void mendLedger() throws IOException {
        try (OpenVault open = workspace.vaults().open(folder, password, teamFolder, Intent.WRITE)) {
            VaultFileSystem files = ((VaultFileSystem) open.fileSystem()).whole();
            if (files.scribe().isPresent() && files.scribe().get().merge()) {
                mending.note("Joined what was written in two places at once.");
            }
            if (files.settleChanges() > 0) {
                mending.note("Settled the changes that were cut short or made at once.");
            }
        }
    }

    private void mendFolders(boolean hasOtherKeys) throws IOException {
        try (OpenVault open = workspace.vaults().open(folder, password, teamFolder, Intent.WRITE)) {
            VaultFileSystem files = ((VaultFileSystem) open.fileSystem()).whole();
            TreeCheck tree = new TreeCheck(files);
            while (bringBack(tree.awaited(), new SetAside(files.storage()))) {
                tree = new TreeCheck(files);
            }
            Orphans orphans = new Orphans(files, tree);
            for (Path copy : orphans.rescue()) {
                mending.note("A folder that no name led to was copied to " + copy + ".");
            }
            for (Path name : tree.secondNames()) {
                attempt(() -> {
                    TreeCopy.separate(files, name);
                    mending.note(name + " was a second name of another folder, and is now a copy of it."
                            + (RuledVault.of(files).hasRules()
                                    ? " A server shows it to nobody until it is given permissions."
                                    : ""));
                });
            }
            if (password != null && tree.isWhole()) {
                List<Path> spare = new ArrayList<>(orphans.rescued());
                spare.addAll(hasOtherKeys ? List.of() : orphans.unreadable());
                mending.setAside(
                        spare,
                        files.storage(),
                        "cannot be reached by any name. What can be read there is in /lost+found."
                                + " Agree only if every machine has finished syncing");
                mending.setRecordsAside(keyring.otherStrays(), folder);
            }
        }
    }

    /** A name may arrive after its folder was set aside. */
    private boolean bringBack(List<Path> awaited, SetAside aside) throws IOException {
        boolean any = false;
        for (Path stored : awaited) {
            if (aside.bringBack(stored)) {
                mending.note("Brought " + stored + " back from " + aside.path() + ", since its name has arrived.");
                any = true;
            }
        }
        return any;
    }

    private void attempt(Step step) throws IOException {
        try {
            step.run();
        } catch (CloisterException e) {
            workspace
                    .user()
                    .notice("A part of the repair has to wait. "
                            + Finding.of(folder, e).message());
        }
    }

    private Unlocker unlocker() throws IOException {
        return new Unlocker(workspace, folder, teamFolder);
    }

    private KeyringFolder seenOf(VaultKey vault) {
        return workspace.profile().seenOf(vault.id());
    }
}
