package org.cloister.crypto.internal.jvm;

/** Input that cannot be decrypted. It gives no reason, since an engine reports all of them alike. */
final class InvalidInputException extends Exception {
    private static final long serialVersionUID = 1L;

    static void unless(boolean valid) throws InvalidInputException {
        if (!valid) {
            throw new InvalidInputException();
        }
    }
}
