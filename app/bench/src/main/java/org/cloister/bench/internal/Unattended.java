package org.cloister.bench.internal;

import java.io.IOException;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;

/** Stands in for the user of a throwaway profile. */
public final class Unattended implements User {
    private final String password;

    public Unattended(String password) {
        this.password = password;
    }

    @Override
    public Password profilePassword(boolean isNew) {
        return new Password(password.toCharArray());
    }

    @Override
    public void confirm(String question) throws IOException {
        throw new IOException("A benchmark cannot answer this: " + question);
    }

    @Override
    public void notice(String message) {
        // Advice on what is about to be thrown away is of use to nobody.
    }
}
