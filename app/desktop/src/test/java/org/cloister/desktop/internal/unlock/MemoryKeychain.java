package org.cloister.desktop.internal.unlock;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cryptomator.integrations.common.Priority;
import org.cryptomator.integrations.keychain.KeychainAccessException;
import org.cryptomator.integrations.keychain.KeychainAccessProvider;

/** The tests' keychain. It comes before any of the system's. */
@Priority(Integer.MAX_VALUE)
public final class MemoryKeychain implements KeychainAccessProvider {
    static final Map<String, String> HELD = new ConcurrentHashMap<>();
    static volatile boolean isLocked;

    @Override
    public void storePassphrase(String key, String displayName, CharSequence passphrase)
            throws KeychainAccessException {
        open().put(key, passphrase.toString());
    }

    @Override
    public char[] loadPassphrase(String key) throws KeychainAccessException {
        String held = open().get(key);
        return held == null ? null : held.toCharArray();
    }

    @Override
    public void deletePassphrase(String key) throws KeychainAccessException {
        open().remove(key);
    }

    @Override
    public void changePassphrase(String key, String displayName, CharSequence passphrase)
            throws KeychainAccessException {
        open().replace(key, passphrase.toString());
    }

    @Override
    public boolean isSupported() {
        return true;
    }

    @Override
    public boolean isLocked() {
        return isLocked;
    }

    private static Map<String, String> open() throws KeychainAccessException {
        if (isLocked) {
            throw new KeychainAccessException("locked");
        }
        return HELD;
    }
}
