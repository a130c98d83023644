package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Departure;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.Partitioning;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an administrator does for people, as it shows in a real vault. */
class PeopleTest {
    private Story story;

    @BeforeEach
    void shareAVault(@TempDir Path root) throws IOException {
        story = new Story(root);
        story.ada.write("/before", "before");
    }

    @AfterEach
    void close() {
        story.close();
    }

    @Test
    void aSecondDeviceReadsAtOnceAndAResetVoidsBoth() throws IOException {
        Story.Person laptop = story.person("laptop", TestEngines.USUAL);
        story.enrol(laptop, "ben");
        assertThat(laptop.read("/before")).isEqualTo("before");

        assertThat(story.administer().reset(addresses("ben")))
                .containsExactly(new Departure(addresses("ben").getFirst(), List.of("finance"), 2, Holding.NONE));
        story.ada.write("/after", "after");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after")).contains("team join");

        story.enrol(laptop, "ben");
        assertThat(laptop.read("/before") + laptop.read("/after")).isEqualTo("beforeafter");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));
        assertRefused(INVALID_INPUT, () -> story.administer().reset(addresses("nobody")));
    }

    @Test
    void syncIsOneEntryAndAsksBeforeItRemovesOverAFifth() throws IOException {
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().addToGroup("finance", addresses("d", "e", "f"));
        long entries = story.view().status().entries();
        story.admin.agrees = false;

        List<Address> list = addresses("ada", "cy", "d", "e", "f");
        GroupSync preview = story.view().preview().sync("Finance", list);
        assertThat(preview).isEqualTo(new GroupSync("finance", addresses("cy"), addresses("ben"), List.of(), 5));
        assertThat(story.administer().syncGroup("finance", list)).isEqualTo(preview);
        story.administer().syncGroup("finance", list);
        assertRefused(
                INVALID_INPUT, () -> story.administer().syncGroup("finance", addresses("ada", "cy", "d", "g", "h")));

        assertThat(story.admin.told).singleElement().asString().contains("2 of the 5 in finance");
        assertThat(story.view().membersOf("finance")).isEqualTo(list);
        assertThat(story.view().status().entries()).isEqualTo(entries + 1);
        story.ada.write("/after", "after");
        assertThat(cy.read("/before") + cy.read("/after")).isEqualTo("beforeafter");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));
    }

    @Test
    void repartitioningChangesNoKeyOfTheVault() throws IOException {
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        List<Address> crowd = IntStream.range(0, 97)
                .mapToObj(i -> new Address(i + "@example.org"))
                .toList();
        story.administer().addToGroup("finance", crowd);
        story.administer().addToGroup("finance", addresses("cy"));
        List<Path> epochs = story.keyring("epoch-");

        assertThat(story.administer().repartitionGroup("finance", 4000))
                .isEqualTo(new Partitioning("finance", 100, 1, 100));
        assertThat(story.administer().repartitionGroup("finance", null).partitions())
                .isEqualTo(5);
        assertThat(story.administer().repartitionGroup("finance", 10).partitions())
                .isEqualTo(10);
        for (int size : new int[] {-1, 0, 7, 4001}) {
            assertRefused(INVALID_INPUT, () -> story.administer().repartitionGroup("finance", size));
        }

        cy.write("/after", "after");
        assertThat(story.ada.read("/after")).isEqualTo("after");
        assertThat(story.keyring("epoch-")).isEqualTo(epochs);
    }

    @Test
    void aDeletedGroupLosesTheVaultAndANamesakeDoesNotGetIt() throws IOException {
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().createGroup("legal", addresses("cy"));
        story.share("legal");
        story.admin.agrees = false;
        assertRefused(INVALID_INPUT, () -> story.administer().deleteGroup("finance"));
        story.admin.agrees = true;
        assertThat(story.administer().deleteGroup("finance")).isEqualTo(new TeamView.GroupSummary("finance", 2));

        cy.write("/after", "after");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after")).contains("finance was deleted");
        try (OpenVault open = story.ada.openAsOwner(Intent.WRITE)) {
            assertThat(open.fileSystem().getPath("/after")).hasContent("after");
        }
        story.administer().createGroup("finance", addresses("ben"));
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));

        story.unshare("finance");
        story.share("finance");
        assertThat(story.ben.read("/before") + story.ben.read("/after")).isEqualTo("beforeafter");
    }
}
