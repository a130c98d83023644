package org.cloister.e2e.docs;

/** What a reader types when asked. They know one vault's password at a time, and agree to everything. */
final class Answers {
    /** In every password, so that a tour can search storage for them. */
    private static final String MARKER = "qzx-marker";

    private int vaultPasswords;
    private String last = "";

    synchronized String to(String question) {
        if (question.endsWith("[y/N] ")) {
            return question.contains("recovery key can reset it") ? "n" : "y";
        } else if (question.contains("the new password")) {
            vaultPasswords++;
        }
        if (question.contains("the new password") || question.contains("the vault's password")) {
            last = MARKER + " of the vault, number " + vaultPasswords;
        } else if (!question.contains("again")) {
            last = MARKER + " as " + question.replaceFirst("^\\w+ ", "").strip();
        }
        return last;
    }
}
