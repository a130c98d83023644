package org.cloister.desktop.internal.teams;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;

class GrantingTest extends TeamWindowTest {
    @Test
    void attributesAreGrantedShownAndTakenAway() throws Exception {
        Path folder = scratch.resolve("team");
        try (Workspace admin = workspaceOf("admin")) {
            admin.teams().create(folder, "Acme", Address.parse("ada@example.org"), true);
        }
        openWindow("admin");
        click("People");
        click("Grant…");
        fill("E-mail address", "kim@example.org");
        fill("Attributes", "dept=finance, level>3");
        click("Grant");
        see("column 15");
        fill("Attributes", "dept=finance, on_call, level=3");
        shoot("grant");
        click("Grant");
        enterProfilePassword("admin");
        see("No computer yet · dept=finance, level=3, on_call");

        click("kim@example.org");
        shoot("people-grants");
        click("Take away…");
        click("on_call");
        shoot("ungrant");
        click("Take away");
        see("No computer yet · on_call");
        assertThat(shell().workspace().teams().select(folder).holdings()).hasToString("{kim@example.org=on_call}");
        click("Renew attribute keys…");
        click("Renew");
        see("Renewed the keys of 1 holder.");
        click("Log");
        see("Took from kim@example.org, who now holds on_call");
    }
}
