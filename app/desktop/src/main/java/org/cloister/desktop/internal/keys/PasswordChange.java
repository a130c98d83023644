package org.cloister.desktop.internal.keys;

import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.vault.internal.usecase.Password;

/** A vault's present password and its next, read so that a refusal of either leaves neither unwiped. */
public record PasswordChange(Password present, Password next) implements AutoCloseable {
    public static PasswordChange read(PasswordInput typed, PasswordInput chosen) throws CloisterException {
        try (Password present = typed.read()) {
            Password next = chosen.read();
            return new PasswordChange(present.copy(), next);
        }
    }

    @Override
    public void close() {
        present.close();
        next.close();
    }
}
