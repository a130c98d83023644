package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Observer;
import org.cloister.vault.internal.fs.Unattended;

/** What programs do with a mounted vault: when they last used it, and what they ran into. */
public final class Activity implements Observer {
    private final Notices notices;
    /** By the wall clock, so that a machine's sleep counts as idle. */
    private volatile Instant lastUse = Instant.now();

    public Activity(Notices notices) {
        this.notices = notices;
    }

    public boolean isIdleFor(Duration limit) {
        return Duration.between(lastUse, Instant.now()).compareTo(limit) >= 0;
    }

    @Override
    public void used() {
        if (!Unattended.isThisThread()) {
            lastUse = Instant.now();
        }
    }

    @Override
    public void listed(List<Entry> entries) {
        notices.ofListing(entries);
    }

    @Override
    public void rescued(Path file, Path keptAs) {
        notices.tell(file + " was changed elsewhere while it was open here. Your version is " + keptAs + ".");
    }

    @Override
    public void failed(IOException failure) {
        notices.ofFailure(failure);
    }
}
