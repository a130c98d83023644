package org.cloister.crypto.internal.jvm;

import java.util.IdentityHashMap;
import org.cloister.crypto.Key;

/** One engine's open keys. Operations work on copies, so that closing a key never changes one that is in use. */
final class KeyTable implements AutoCloseable {
    private final IdentityHashMap<Key, Secret> secrets = new IdentityHashMap<>();
    private boolean closed;

    /** Takes over the array, and wipes it when the key or the table is closed. */
    synchronized Key adopt(byte[] bytes) {
        Secret secret = new Secret(bytes);
        if (closed) {
            secret.close();
            throw new IllegalStateException("the engine is closed");
        }
        Key key = new Handle();
        secrets.put(key, secret);
        return key;
    }

    synchronized Secret copyOf(Key key) {
        Secret secret = secrets.get(key);
        if (secret == null) {
            throw new IllegalStateException(
                    closed ? "the engine is closed" : "the key is closed, or belongs to another engine");
        }
        return new Secret(secret.bytes().clone());
    }

    @Override
    public synchronized void close() {
        closed = true;
        secrets.values().forEach(Secret::close);
        secrets.clear();
    }

    private synchronized void release(Key key) {
        Secret secret = secrets.remove(key);
        if (secret != null) {
            secret.close();
        }
    }

    private final class Handle implements Key {
        @Override
        public void close() {
            release(this);
        }
    }
}
