package org.cloister.desktop.internal.unlock;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.cloister.desktop.VaultWindowTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeychainTest extends VaultWindowTest {
    @BeforeEach
    void open() throws Exception {
        listedVault(LONG_NAME);
        openWindow(OWNER);
    }

    @AfterEach
    void empty() {
        MemoryKeychain.HELD.clear();
        MemoryKeychain.isLocked = false;
    }

    @Test
    void holdsAPasswordOnlyWhenAskedAndUntilItIsForgotten() throws Exception {
        unlock(PASSWORD);
        click("Lock");
        assertThat(MemoryKeychain.HELD).isEmpty();

        unlockAndRemember();
        assertThat(MemoryKeychain.HELD.values()).containsExactly(PASSWORD);
        click("Lock");
        click("Unlock…");
        see("This vault is unlocked");

        click("Settings");
        see("It holds this vault’s password");
        shoot("settings-keychain");
        click("Forget password");
        see("will ask for its password again");
        assertThat(MemoryKeychain.HELD).isEmpty();
    }

    @Test
    void aStalePasswordIsDroppedAndALockedKeychainKeepsNobodyOut() throws Exception {
        unlockAndRemember();
        click("Lock");
        MemoryKeychain.HELD.replaceAll((_, _) -> "changed on another computer");
        click("Unlock…");
        control("Password");
        assertThat(MemoryKeychain.HELD).isEmpty();
        click("Cancel");

        MemoryKeychain.isLocked = true;
        unlockAndRemember();
        see("did not take the password");
    }

    private void unlockAndRemember() throws IOException {
        click("Unlock…");
        click("Remember it in the system keychain");
        fill("Password", PASSWORD);
        shoot("unlock-keychain");
        click("Unlock");
        see("This vault is unlocked");
    }
}
