package org.cloister.crypto;

/**
 * The machinery under an engine failed, as when an enclave is lost while the machine sleeps. It is no bug, and says
 * nothing about stored data. Its message is for the user, and names the cause and the next step.
 */
public abstract class EngineFailure extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    protected EngineFailure(String message) {
        super(message);
    }
}
