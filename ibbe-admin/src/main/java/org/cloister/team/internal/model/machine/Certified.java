package org.cloister.team.internal.model.machine;

import java.time.Instant;
import org.cloister.crypto.internal.model.Attributes;

/** What an auditor says of machines. A node gets its own attributes and those of all the software that it matches. */
public sealed interface Certified {
    /** What people call the certificate. No two in force have one name, unless they were made at once. */
    String name();

    /** The machine whose TPM holds this key has these attributes, such as its place. */
    record Node(String name, AttestationKey key, Attributes attributes) implements Certified {}

    /** A node whose PCRs have these values has these attributes, such as its system's version. */
    record Software(String name, Pcrs pcrs, Attributes attributes) implements Certified {}

    /** Customers may trust this machine as a monitor while it shows these values. They see no withdrawal, so it ends. */
    record Monitor(String name, Machine machine, Instant expires) implements Certified {}
}
