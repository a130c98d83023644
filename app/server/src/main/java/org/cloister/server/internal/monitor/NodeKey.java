package org.cloister.server.internal.monitor;

import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Attributes;

/** What an attestation gave a node. It is never stored, and closing wipes it. */
public record NodeKey(String team, AttributeEpoch epoch, Attributes attributes, AttributeKey key)
        implements AutoCloseable {
    @Override
    public void close() {
        key.holder().close();
    }
}
