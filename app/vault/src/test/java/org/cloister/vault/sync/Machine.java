package org.cloister.vault.sync;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.User;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.Workspaces;

/** A replica: one profile, and its own copy of the vault's folder and the team's. */
final class Machine implements User, AutoCloseable {
    static final String PROFILE_PASSWORD = "the profile's password";

    final Address address;
    final boolean isOwner;
    final Path synced;
    final Path team;
    final Path vault;
    final Workspace workspace;

    private OpenVault open;
    private Intent openFor;

    Machine(Path folder, String person, boolean isOwner) {
        this.address = Story.addresses(person).getFirst();
        this.isOwner = isOwner;
        synced = folder.resolve("synced");
        team = synced.resolve("team");
        vault = synced.resolve("vault");
        workspace = Workspaces.quick(folder.resolve("profile"), TestEngines.USUAL, this);
    }

    /** It stays unlocked until {@link #lock}, as a mounted vault does while files come and go beneath it. */
    OpenVault unlock(Intent intent) throws IOException {
        if (open == null || (intent == Intent.WRITE && openFor != intent)) {
            lock();
            open = workspace.vaults().open(vault, isOwner ? Story.password() : null, null, intent);
            openFor = intent;
        }
        return open;
    }

    void lock() throws IOException {
        try (OpenVault _ = open) {
            open = null;
        }
    }

    TeamView teamView() throws IOException {
        return workspace.teams().select(null);
    }

    @Override
    public Password profilePassword(boolean isNew) {
        return new Password(PROFILE_PASSWORD.toCharArray());
    }

    @Override
    public void confirm(String question) {
        if (!question.startsWith("Delete ") && !question.endsWith("Merge without it?")) {
            throw new AssertionError(this + " was asked: " + question);
        }
    }

    @Override
    public void notice(String message) {
        if (message.contains("damaged")) {
            throw new AssertionError(this + " was told: " + message);
        }
    }

    @Override
    public void close() throws IOException {
        try (workspace) {
            lock();
        }
    }

    @Override
    public String toString() {
        return synced.getParent().getFileName().toString();
    }
}
