package org.cloister.vault.internal.protect;

import org.cloister.crypto.internal.record.Id;

/** What a name stands for. */
public sealed interface Version {
    Version ABSENT = new Absent();

    /** Nothing has the name. */
    record Absent() implements Version {}

    /** The folder with this id. */
    record Folder(String id) implements Version {}

    /** The link whose ciphertext has this SHA-256. */
    record Link(Id hash) implements Version {}

    /** A file, by the fingerprint of its content key and the hash of its {@link Chunks}. */
    record File(Id key, long size, MultisetHash chunks) implements Version {}

    /** A file that is being written in place: whatever has been sealed under the content key with this fingerprint. */
    record Open(Id key) implements Version {}
}
