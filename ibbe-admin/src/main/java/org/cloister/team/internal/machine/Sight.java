package org.cloister.team.internal.machine;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.log.GrantState;
import org.jspecify.annotations.Nullable;

/**
 * A team as its monitor saw it at one moment. A request is judged by one sight alone, so that a node never gets a key in
 * an epoch that is newer than the register that let it in. Safe for several threads.
 */
public final class Sight {
    private final Charter charter;
    private final Map<Id, SignedAttributeEpoch> epochs;
    private final SignedAttributeEpoch present;
    private final Register register;
    private final @Nullable Certificate enclave;

    Sight(Charter charter, GrantState grants, Register register, @Nullable Certificate enclave) throws IOException {
        this.charter = charter;
        this.epochs = grants.epochs();
        this.present = grants.requireEpoch();
        this.register = register.requireWholeAsOf(epochs.values());
        this.enclave = enclave;
    }

    public Charter charter() {
        return charter;
    }

    public Register register() {
        return register;
    }

    /** The certificate that says whether the team is protected, if there is one. */
    public @Nullable Certificate enclave() {
        return enclave;
    }

    public SignedAttributeEpoch presentEpoch() {
        return present;
    }

    /** The present attribute epoch or an earlier one. */
    public Optional<SignedAttributeEpoch> epoch(Id id) {
        return Optional.ofNullable(epochs.get(id));
    }
}
