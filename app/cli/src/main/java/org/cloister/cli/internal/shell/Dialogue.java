package org.cloister.cli.internal.shell;

import java.io.IOException;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;

/** Gets answers from options, or else from a person at a terminal. With neither, it names the option that is missing. */
public final class Dialogue implements User {
    private final Terminal terminal;
    private final PasswordFiles files;
    private final Output output;
    private final boolean yes;

    Dialogue(Terminal terminal, PasswordFiles files, Output output, boolean yes) {
        this.terminal = terminal;
        this.files = files;
        this.output = output;
        this.yes = yes;
    }

    public boolean canAsk() {
        return terminal.has(Terminal.Channel.IN);
    }

    /** A password that exists. The caller closes it. */
    public Password password(Secret secret) throws IOException {
        return take(characters(secret));
    }

    /** A password that exists, to pass on to another process. The caller wipes it. */
    public char[] characters(Secret secret) throws IOException {
        return isTyped(secret) ? type("Enter " + secret.noun + ": ") : read(secret);
    }

    /** A password that is being set, and so is typed twice. The caller closes it. */
    public Password newPassword(Secret secret) throws IOException {
        return take(isTyped(secret) ? typeTwice(secret) : read(secret));
    }

    @Override
    public Password profilePassword(boolean isNew) throws IOException {
        if (!isNew) {
            return password(Secret.PROFILE);
        }
        if (!files.has(Secret.PROFILE)) {
            notice("This profile has no password yet. It needs one of its own, to protect your keys.");
        }
        return newPassword(Secret.PROFILE);
    }

    @Override
    public void confirm(String question) throws IOException {
        if (yes) {
            notice(question + " Yes (--yes).");
        } else if (!canAsk()) {
            throw CloisterException.invalidInput(question + " To agree, add --yes.");
        } else if (!offer(question)) {
            throw new IOException("Stopped, as you did not agree. Nothing was changed.");
        }
    }

    /** Asks something that may be declined, which {@code --yes} does not answer. Only if this {@link #canAsk}. */
    public boolean offer(String question) throws IOException {
        return line(question + " [y/N] ").strip().matches("(?i)y|yes");
    }

    /** A line that is shown as it is typed. Only if this {@link #canAsk}. */
    public String line(String prompt) throws IOException {
        return new String(ask(prompt, true));
    }

    @Override
    public void notice(String message) {
        output.note(message);
    }

    /** Standard input at a terminal is typed too, so that the password is not shown. */
    private boolean isTyped(Secret secret) throws CloisterException {
        if (files.has(secret)) {
            return files.isOnStandardInput(secret) && canAsk();
        } else if (canAsk()) {
            return true;
        }
        throw CloisterException.invalidInput("This needs " + secret.noun
                + ", and there is no terminal to ask at. Give it with " + secret.option + " FILE.");
    }

    /** Editors and Windows' {@code echo} leave spaces that nobody sees, and that nobody would type later. */
    private char[] read(Secret secret) throws IOException {
        char[] line = files.read(secret);
        if (Character.isWhitespace(line[0]) || Character.isWhitespace(line[line.length - 1])) {
            notice("The line of " + secret.option + " starts or ends with a space, which is part of the password.");
        }
        return line;
    }

    private char[] typeTwice(Secret secret) throws IOException {
        char[] first = type("Choose " + secret.noun + ": ");
        char[] second = new char[0];
        try {
            second = type("Enter it again: ");
            if (!Arrays.equals(first, second)) {
                throw CloisterException.invalidInput("The two passwords differ. Nothing was changed; try again.");
            }
            return first.clone();
        } finally {
            Arrays.fill(first, '\0');
            Arrays.fill(second, '\0');
        }
    }

    private char[] type(String prompt) throws IOException {
        char[] typed = ask(prompt, false);
        if (typed.length == 0) {
            throw CloisterException.invalidInput("No password was typed. Nothing was changed; try again.");
        }
        return typed;
    }

    private char[] ask(String prompt, boolean echo) throws IOException {
        output.status().pause();
        try {
            return terminal.ask(Text.printable(prompt), echo);
        } finally {
            output.status().resume();
        }
    }

    /** Wipes what was typed. */
    public static Password take(char[] typed) {
        Password password = new Password(typed);
        Arrays.fill(typed, '\0');
        return password;
    }
}
