package org.cloister.desktop.internal.shell;

import java.io.IOException;
import java.util.function.Consumer;
import org.cloister.vault.internal.model.Progress;

/** A call to a use case. It runs off the UI thread, so it must touch no control, and an interrupt cancels it. */
public interface Job<T> {
    T run(Meter meter) throws IOException;

    /** Where a job says how far it has come, as often as it likes. */
    interface Meter extends Consumer<Progress> {}
}
