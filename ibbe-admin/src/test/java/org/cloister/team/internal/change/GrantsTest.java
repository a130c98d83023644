package org.cloister.team.internal.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.team.internal.TestTeam.address;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.Sealed;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.TestTeam.Profile;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.Packings;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Holding;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a grant to what a member's device opens. */
class GrantsTest {
    private Engine engine;
    private TestTeam team;
    private Profile ben;
    private Profile cy;

    @BeforeEach
    void foundATeam(@TempDir Path root) throws IOException {
        engine = TestEngines.openUsual();
        team = new TestTeam(root, engine);
        ben = team.enrol("ben", engine);
        cy = team.enrol("cy", engine);
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aGrantOpensWhatItMeetsOnEveryDeviceLaterOnesToo() throws IOException {
        assertRefused(INVALID_INPUT, () -> team.state().grants().requireEpoch()).contains("team grant");
        grant("ben", "dept=finance, level=4");
        grant("dee", "dept=finance, level=3");
        grant("cy", "dept=finance, level=2");
        team.admin.grant(address("cy"), Policy.parse("kind=memo and year>=2020"), team.auditorKey);
        Sealed secret = seal("dept=finance and level>=3");
        Sealed memo = Sealed.to(Attributes.parse("kind=memo, year=2026"), team.known, engine);

        secret.assertOpensFor(ben);
        memo.assertOpensFor(cy);
        assertRefused(NO_ACCESS, () -> secret.open(cy)).contains("level>=3");
        assertRefused(NO_ACCESS, () -> memo.open(ben)).contains("key policy");
        assertRefused(NO_ACCESS, () -> secret.open(team.join("ben", engine))).contains("not been approved");
        secret.assertOpensFor(team.enrol("ben", engine));
        try (Engine jvm = Engines.open(EngineKind.JVM)) {
            secret.assertOpensFor(team.enrol("dee", jvm));
        }
    }

    @Test
    void onlyTakingSomethingAwayStartsAnEpoch() throws IOException {
        grant("ben", "a, level=5, site=x");
        Id first = epoch();
        assertThat(grant("ben", "b").after()).hasToString("a, b, level=5, site=x");
        assertThat(grant("ben", "b").isEmpty()).isTrue();
        team.admin.createGroup("finance", addresses("ben"));
        team.admin.remove("finance", addresses("ben"));
        team.admin.expel(addresses("cy"));
        assertThat(epoch()).isEqualTo(first);

        for (String replacement : List.of("level=2", "level=3", "site=y")) {
            Id before = epoch();
            assertThat(grant("ben", replacement).taken().isEmpty()).isFalse();
            assertThat(epoch()).isNotEqualTo(before);
        }
        assertThat(team.admin
                        .ungrant(address("ben"), List.of("level", "a"), false)
                        .after())
                .hasToString("b, site=y");
    }

    @Test
    void afterEachKindOfWithdrawalTheOthersAndNewcomersOpenEverything() throws IOException {
        grant("cy", "level=4");
        List<Sealed> all = new ArrayList<>();
        List<Withdrawal> withdrawals = List.of(
                () -> team.admin.ungrant(address("ben"), List.of(), false),
                () -> team.admin.ungrant(address("ben"), List.of("level"), false),
                () -> grant("ben", "level=2"),
                () -> team.admin.reset(addresses("ben")),
                () -> team.admin.expel(addresses("ben")));
        for (Withdrawal withdrawal : withdrawals) {
            Profile device = team.enrol("ben", engine);
            grant("ben", "a, level=5");
            Sealed before = seal("level>=3");
            before.assertOpensFor(device);
            withdrawal.carryOut();
            Sealed after = seal("level>=3");
            assertThat(after.epoch().publicKey()).isNotEqualTo(before.epoch().publicKey());
            assertRefused(NO_ACCESS, () -> after.open(device));
            all.addAll(List.of(before, after));
        }
        grant("dee", "level=3");
        Profile dee = team.enrol("dee", engine);
        for (Sealed sealed : all) {
            sealed.assertOpensFor(cy);
            sealed.assertOpensFor(dee);
        }
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
    }

    @Test
    void aResetKeepsTheTermsForNewDevices() throws IOException {
        grant("ben", "a");
        Sealed old = seal("a");
        assertThat(team.admin.reset(addresses("ben")).getFirst().holding()).hasToString("a");
        Profile again = team.enrol("ben", engine);
        old.assertOpensFor(again);
        seal("a").assertOpensFor(again);
    }

    @Test
    void aMistakeIsNoWithdrawalAndTheLimitsAreWorded() throws IOException {
        grant("ben", "a, site=x");
        Id before = team.state().entry().id();
        assertRefused(INVALID_INPUT, () -> team.admin.ungrant(address("bem"), List.of(), false))
                .contains("holds nothing");
        assertRefused(INVALID_INPUT, () -> team.admin.ungrant(address("ben"), List.of("a", "site=y"), false))
                .contains("a, site=x");
        assertRefused(INVALID_INPUT, () -> team.admin.ungrant(address("ben"), List.of(), true));
        assertRefused(INVALID_INPUT, () -> grant("ben", many(127, ""))).contains("128");
        assertRefused(INVALID_INPUT, () -> grant("ben", many(100, "x".repeat(40))))
                .contains("4 KiB");
        assertThat(team.state().entry().id()).isEqualTo(before);
    }

    @Test
    void theLogTellsWhoHeldWhat() throws IOException {
        grant("ben", "a");
        grant("ben", "b");
        grant("cy", "a");
        team.admin.ungrant(address("ben"), List.of(), false);

        assertThat(new GrantHistory(Team.read(team.known)).periods())
                .map(period -> period.address() + " " + period.holding() + " " + period.untilHeight())
                .containsExactlyInAnyOrder(
                        "ben@example.org a 4", "ben@example.org a, b 6", "cy@example.org a " + Long.MAX_VALUE);
        assertThat(new History(Team.read(team.known)).events().getLast().holding())
                .isEqualTo(Holding.NONE);
        assertRefused(NO_ACCESS, () -> seal("a").open(ben)).contains("since 2026-03-1");
    }

    @Test
    void aMissingKeyIsStillSyncingAndARepairPutsItBack() throws IOException {
        grant("ben", "a");
        Sealed sealed = seal("a");
        Id page = team.state().grants().holder(address("ben")).orElseThrow().page();
        team.admin.rotateAttributes();
        Files.delete(team.known.folder().objects().list().get(page).getFirst());

        assertRefused(SYNCING, () -> sealed.open(ben));
        assertThat(new TeamCheck(team.known).findings()).map(Finding::kind).containsExactly(Finding.Kind.SYNCING);
        assertThat(new TeamCheck(team.known).putBack()).isEqualTo(1);
        sealed.assertOpensFor(ben);
    }

    @Test
    void collectingKeepsEveryKey() throws IOException {
        Packings.setGrace(team.known, 2);
        grant("ben", "a");
        Sealed old = seal("a");
        for (int i = 0; i < 10; i++) {
            team.admin.rotateAttributes();
        }
        team.admin.createGroup("finance", List.of());
        for (int i = 0; i < 10; i++) {
            team.admin.rotate("finance");
        }
        assertThat(Team.read(team.known).storage().archives()).isNotEmpty();

        old.assertOpensFor(ben);
        grant("cy", "a");
        old.assertOpensFor(cy);
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"a, level=5; level=2; a, level=2", "project=x, project=y; project=x; project=x"})
    void anApprovalThatWasReplacedIsSkippedWheneverSyncDeliversIt(String first, String second, String held)
            throws IOException {
        Path folder = team.known.folder().path().resolve("approvals");
        auditorAt(0).grant(address("ben"), Attributes.parse(first));
        Map<Path, byte[]> replaced = Folders.read(folder);
        auditorAt(60).grant(address("ben"), Attributes.parse(second));

        for (int delivery = 0; delivery < 2; delivery++) {
            for (Map.Entry<Path, byte[]> file : replaced.entrySet()) {
                Folders.put(folder.resolve(file.getKey()), file.getValue());
            }
            assertThat(team.admin.issue().skipped()).singleElement().asString().contains("later approval");
            assertThat(team.state().grants().holdingOf(address("ben"))).hasToString(held);
        }
    }

    private Auditor auditorAt(int seconds) {
        InstantSource clock = InstantSource.offset(TestTeam.CLOCK, Duration.ofSeconds(seconds));
        return new Auditor(team.known, engine, team.auditorKey, clock);
    }

    private interface Withdrawal {
        void carryOut() throws IOException;
    }

    private GrantChange grant(String name, String attributes) throws IOException {
        return team.admin.grant(address(name), Attributes.parse(attributes), team.auditorKey);
    }

    private Sealed seal(String policy) throws IOException {
        return Sealed.to(Policy.parse(policy), team.known, engine);
    }

    private Id epoch() throws IOException {
        return team.state().grants().epochId().orElseThrow();
    }

    private static String many(int count, String suffix) {
        return IntStream.range(0, count).mapToObj(i -> "n" + i + suffix).collect(Collectors.joining(","));
    }
}
