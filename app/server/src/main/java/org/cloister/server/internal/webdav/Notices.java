package org.cloister.server.internal.webdav;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.cloister.vault.internal.model.Failures;

/** What the server's operator is told. A failure that only repeats the last is not. */
final class Notices {
    private final Consumer<String> operator;
    private final AtomicReference<String> last = new AtomicReference<>("");

    Notices(Consumer<String> operator) {
        this.operator = operator;
    }

    void tell(Exception failure) {
        String text = failure instanceof IOException io ? Failures.describe(io) : "A request failed: " + failure;
        if (!text.equals(last.getAndSet(text))) {
            operator.accept(text);
        }
    }
}
