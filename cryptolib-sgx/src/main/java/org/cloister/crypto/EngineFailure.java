package org.cloister.crypto;

/**
 * The machinery under an engine failed, as when an enclave is lost while the machine sleeps. It is no bug, and says
 * nothing about stored data. The message is a clause that names the cause and the next step.
 */
public abstract class EngineFailure extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    protected EngineFailure(String message) {
        super(message);
    }

    /** The message as a sentence for the user. */
    public String describe() {
        return "The engine has failed: " + getMessage() + ".";
    }
}
