package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.Story.password;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ada administers the team and owns the vault, on a clock that the test sets. Only she has a device. */
class AccessReviewTest {
    @TempDir
    Path root;

    private Instant now;
    private Workspace ada;
    private Administration team;
    private Path vault;

    @BeforeEach
    void shareInJanuary() throws IOException {
        on("01-10");
        ada = workspace("ada");
        vault = root.resolve("vault");
        team = ada.teams()
                .create(root.resolve("team"), "Acme", addresses("ada").getFirst(), true)
                .administer();
        team.createGroup("finance", addresses("ada", "ben", "cy"));
        ada.vaults().create(vault, VaultMode.SGX, VaultCipher.SIV_GCM, Story::password);
        on("01-11");
        team.removeFromGroup("finance", addresses("cy"));
        on("01-12");
        ada.sharing().share(vault, password(), null, "finance", Story::password, _ -> {});
    }

    @AfterEach
    void close() {
        ada.close();
    }

    @Test
    void aPeriodHasEveryoneWhoCouldReadAtSomeTimeInIt() throws IOException {
        on("03-10");
        team.remove(addresses("ben"));
        on("03-20");
        team.addToGroup("finance", addresses("dee"));
        on("05-01");
        team.addToGroup("finance", addresses("ben"));

        assertThat(readers("2026-01-11")).isEmpty();
        assertThat(readers("2026-01")).containsExactly("ada 01-12..", "ben 01-12..03-10 keyless");
        assertThat(readers("2026-03"))
                .containsExactly("ada 01-12..", "ben 01-12..03-10 keyless", "dee 03-20.. keyless");
        assertThat(readers("2026-03-15")).containsExactly("ada 01-12..");
        assertThat(readers(null)).containsExactly("ada 01-12..", "ben 05-01.. keyless", "dee 03-20.. keyless");
        assertThatThrownBy(() -> readers("2026-06")).hasMessageContaining("has not come yet");
    }

    @Test
    void thePastOutlivesAnUnshareARekeyADeletionAndAConversion() throws IOException {
        on("02-01");
        ada.sharing().unshare(vault, password(), null, "finance");
        on("03-01");
        ada.sharing().share(vault, password(), null, "finance", Story::password, _ -> {});
        on("04-01");
        Password next = new Password("the next password".toCharArray());
        ada.rekeying().rekey(vault, password(), null, () -> new Password("the next password".toCharArray()), _ -> {});
        on("05-01");
        team.removeFromGroup("finance", addresses("ben"));
        on("06-01");
        team.deleteGroup("finance");
        on("07-01");
        ada.rekeying().convert(vault, next, null, VaultMode.V1, Story::password, _ -> {});

        assertThat(readers("2026-01")).containsExactly("ada 01-12..02-01", "ben 01-12..02-01 keyless");
        assertThat(readers("2026-02-15")).isEmpty();
        assertThat(readers("2026-03")).containsExactly("ada 03-01..04-01", "ben 03-01..04-01 keyless");
        assertThat(readers("2026-05-15")).containsExactly("ada 04-01..06-01");
        assertThat(readers("2026-06-15")).isEmpty();
        assertThat(ada.sharing().access(vault, null, null).ways()).isEmpty();
    }

    @Test
    void whatCannotBeKnownIsNotPassedOffAsNobody() throws IOException {
        try (Workspace stranger = workspace("stranger")) {
            assertThat(stranger.sharing().access(vault, null, null).ways())
                    .singleElement()
                    .satisfies(way -> assertThat(way.obstacle().reason()).isEqualTo(Reason.NO_ACCESS));
        }
        Files.delete(Story.filesIn(root.resolve("team/log")).getLast());
        assertThat(ada.sharing().access(vault, null, null).ways())
                .singleElement()
                .satisfies(way -> assertThat(way.obstacle().reason()).isEqualTo(Reason.SYNCING));
    }

    private List<String> readers(String date) throws IOException {
        Period period = date == null ? null : Period.parse(date, ZoneOffset.UTC);
        return ada.sharing().access(vault, null, period).ways().stream()
                .peek(way -> assertThat(way.obstacle()).isNull())
                .flatMap(way -> way.readers().stream())
                .map(reader -> reader.address().text().replace("@example.org", " ") + dayOf(reader.since()) + ".."
                        + dayOf(reader.until()) + (reader.hasDevice() ? "" : " keyless"))
                .toList();
    }

    private void on(String day) {
        now = Instant.parse("2026-" + day + "T12:00:00Z");
    }

    private static String dayOf(Instant time) {
        return time == null ? "" : time.toString().substring(5, 10);
    }

    private Workspace workspace(String name) {
        User user = new User() {
            @Override
            public Password profilePassword(boolean isNew) {
                return password();
            }

            @Override
            public void confirm(String question) {}

            @Override
            public void notice(String message) {}
        };
        return new Workspace(root.resolve(name), TestEngines.USUAL, user, () -> now, Workspaces.ONE_HASH);
    }
}
