package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.vault.internal.password.Stretch;

/** Workspaces that spend little time on passwords. The product cannot open the password boxes that they seal. */
public final class Workspaces {
    public static final Stretch ONE_HASH = new QuickStretch();

    private Workspaces() {}

    public static Workspace quick(Path home, EngineKind engine, User user) {
        return quick(home, engine, user, InstantSource.system());
    }

    public static Workspace quick(Path home, EngineKind engine, User user, InstantSource clock) {
        return new Workspace(home, engine, user, clock, ONE_HASH);
    }

    /** Whether the profile has a password, and its user knows it. */
    public static boolean opensProfile(Workspace workspace) throws IOException {
        if (!Files.exists(workspace.home().resolve("key.rec"))) {
            return false;
        }
        try {
            workspace.keys().profileKey(workspace.engine()).close();
            return true;
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.WRONG_PASSWORD) {
                throw e;
            }
            return false;
        }
    }
}
