package org.cloister.desktop;

import java.nio.file.Path;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Admission;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;

class PolicyFormTest extends VaultWindowTest {
    private static final String POLICY = "dept=finance and level>=3";

    @Test
    void thePreviewFollowsWhatIsTypedAndTheShareCanBeTakenBack() throws Exception {
        Address owner = Address.parse("owner@example.org");
        Path vault = scratch.resolve("Accounts");
        try (Workspace workspace = workspaceOf(OWNER)) {
            Admission team = workspace
                    .teams()
                    .create(scratch.resolve("team"), "Acme", owner, true)
                    .admit();
            team.grant(owner, Attributes.parse("dept=finance, level=5"));
            team.grant(Address.parse("clerk@example.org"), Attributes.parse("dept=finance, level=1"));
            team.grant(Address.parse("sales@example.org"), Attributes.parse("dept=sales, level=4"));
            workspace.vaults().create(vault, VaultMode.SGX, VaultCipher.SIV_GCM, () -> password(PASSWORD));
            workspace.vaultList().add(vault);
        }
        openWindow(OWNER);
        click("Accounts");
        click("Sharing");

        click("Share by policy…");
        see("3 people have attributes");
        shoot("policy-empty");
        fill("Policy", "dept=finance");
        see("2 people meet it");
        seeNo("sales@example.org");
        shoot("policy-matches");
        fill("Policy", "dept=finance and level>=high");
        see("at column 25");
        shoot("policy-error");
        fill("Policy", POLICY);
        see("One person meets it");
        click("Continue");
        fill("Vault password", PASSWORD);
        shoot("policy-password");
        click("Share");
        fill("Profile password", profilePasswordOf(OWNER));
        click("Continue");
        see("A policy, for reading only");
        shoot("policy-shared");

        click("Unshare " + POLICY);
        fill("Vault password", PASSWORD);
        click("Stop sharing");
        see("No longer shared with: " + POLICY);
    }
}
