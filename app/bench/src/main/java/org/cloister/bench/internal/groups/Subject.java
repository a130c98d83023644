package org.cloister.bench.internal.groups;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import org.cloister.team.internal.model.Address;

/** A way of sharing a key with a group, under measurement. Each change is signed, and durable once it returns. */
interface Subject extends Closeable {
    /** Has a real key, and is to be in every group. */
    Address READER = new Address("reader@example.org");

    /** Has a real key too, and comes and goes. */
    Address LEAVER = new Address("leaver@example.org");

    /** The storage that members share. Closing deletes it. */
    Path folder();

    /** Does whatever must come before {@link #create} and is not to be timed. */
    default void prepare() throws IOException {}

    /** Makes a new group, which the other methods then work on. */
    void create(Collection<Address> members) throws IOException;

    void add(Address person) throws IOException;

    void remove(Address member) throws IOException;

    /** Renews every key. */
    void rotate() throws IOException;

    /** Passes over a stretch of a trace in the quickest way. Members are sure of the key only after a removal. */
    void skip(Collection<Address> joined, Collection<Address> left) throws IOException;

    /** Whether the reader or the leaver gets the group's present key, from storage and the keys that they have. */
    boolean opens(Address person) throws IOException;

    /** Leaves the reader or the leaver with nothing but their own key, as on the day they joined. */
    default void forget(Address person) throws IOException {}
}
