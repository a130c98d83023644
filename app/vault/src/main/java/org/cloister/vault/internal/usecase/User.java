package org.cloister.vault.internal.usecase;

import java.io.IOException;

/** The person at a front, as the use cases see them. Texts are plain sentences, and may hold text from storage. */
public interface User {
    /**
     * Asks for the profile's password. The caller closes it.
     *
     * @param isNew whether the profile has none yet, so that this one will be set
     */
    Password profilePassword(boolean isNew) throws IOException;

    /** Returns if the user agrees to a question that says what will happen, and throws if not. */
    void confirm(String question) throws IOException;

    /** The question before a vault changes its mode. A front that has asked it already need not ask again. */
    default void confirmConversion(String question) throws IOException {
        confirm(question);
    }

    /** Tells the user something that they should know, and that does not stop the work. */
    void notice(String message);
}
