package org.cloister.team.internal.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.team.internal.TestTeam.address;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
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
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.HoldingPeriod;
import org.cloister.team.internal.model.Merge;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** R11 for grants. Ben, Cy and Dee hold {@code a, level=3} when two administrators part. */
class GrantMergeTest {
    private Engine engine;
    private TestTeam team;
    private TestTeam.Twin twin;
    private Profile ben;
    private Profile cy;
    private Map<Path, byte[]> parting;

    @BeforeEach
    void part(@TempDir Path root) throws IOException {
        engine = TestEngines.openUsual();
        team = new TestTeam(root, engine);
        ben = team.enrol("ben", engine);
        cy = team.enrol("cy", engine);
        for (String name : List.of("ben", "cy", "dee")) {
            grant(team.admin, name, "a, level=3");
        }
        twin = team.twin();
        parting = Folders.read(team.known.folder().path());
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aWithdrawalBeatsAConcurrentGrantAndTheRestIsMadeAgain() throws IOException {
        grant(team.admin, "ben", "b");
        grant(team.admin, "cy", "b");
        grant(team.admin, "dee", "b");
        grant(team.admin, "eve", "b");
        grant(team.admin, "fay", "b");
        team.admin.rotateAttributes();
        Sealed ours = Sealed.to(Policy.parse("a"), team.known, engine);
        twin.admin().ungrant(address("ben"), List.of("a"), false);
        grant(twin.admin(), "cy", "c");
        grant(twin.admin(), "dee", "level=1");
        grant(twin.admin(), "eve", "c");
        twin.admin().expel(addresses("eve"));
        Sealed theirs = Sealed.to(Policy.parse("a"), twin.known(), engine);
        sync();
        theirs.assertOpensFor(cy);

        Merge merge = asAuditor().merge(Merger.NO_CONSENT);

        assertThat(holdings()).isEqualTo("{ben=level=3, cy=a, b, c, level=3, dee=a, level=1, fay=b}");
        assertThat(merge.grants().dropped()).isEqualTo(addresses("ben", "dee", "eve"));
        assertThat(merge.grants().restored()).map(GrantChange::address).isEqualTo(addresses("cy", "dee", "fay"));
        Sealed merged = Sealed.to(Policy.parse("a"), team.known, engine);
        for (Sealed sealed : List.of(ours, theirs, merged)) {
            sealed.assertOpensFor(cy);
        }
        assertRefused(NO_ACCESS, () -> merged.open(ben));
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
        assertThat(asAuditor().merge(Merger.NO_CONSENT).isNews()).isFalse();
    }

    @Test
    void withoutTheAuditorsKeyAGrantWaitsAndCanBeWithdrawn() throws IOException {
        grant(team.admin, "eve", "b");
        grant(team.admin, "fay", "b");
        twin.admin().ungrant(address("dee"), List.of(), false);
        sync();

        assertThat(team.admin.merge(Merger.NO_CONSENT).sentences())
                .contains("Taken from eve@example.org until the auditor grants it again: b.");
        assertThat(new TeamCheck(team.known).findings())
                .map(Finding::kind)
                .containsExactly(Finding.Kind.AWAITS_AUDITOR, Finding.Kind.AWAITS_AUDITOR);
        team.admin.ungrant(address("eve"), List.of("b"), false);
        asAuditor().merge(Merger.NO_CONSENT);
        assertThat(holdings()).isEqualTo("{ben=a, level=3, cy=a, level=3, fay=b}");
    }

    @Test
    void aHoldingLastsUntilTheMergeOnTheBranchThatKeptIt() throws IOException {
        team.admin.ungrant(address("dee"), List.of(), false);
        twin.admin().rotateAttributes();
        sync();
        assertThat(periodOfDee().until()).isNull();
        team.admin.merge(Merger.NO_CONSENT);
        assertThat(periodOfDee().untilHeight()).isEqualTo(team.state().entry().height());
    }

    @Test
    void aBranchWhoseHoldersAreLostKeepsItsWithdrawalsAndItsEpoch() throws IOException {
        grant(team.admin, "eve", "b");
        team.admin.ungrant(address("ben"), List.of("a"), false);
        twin.admin().ungrant(address("ben"), List.of("a"), false);
        grant(twin.admin(), "dee", "b");
        Sealed theirs = Sealed.to(Policy.parse("a"), twin.known(), engine);
        Id holders = LogEntry.read(Team.read(twin.known()).current().entry()).holders();
        Files.delete(twin.known().folder().objects().list().get(holders).getFirst());
        sync();

        asAuditor().merge(_ -> {});

        assertThat(holdings()).isEqualTo("{ben=level=3, cy=a, level=3, dee=a, b, level=3, eve=b}");
        theirs.assertOpensFor(cy);
    }

    private void grant(Administrator administrator, String name, String attributes) throws IOException {
        administrator.grant(address(name), Attributes.parse(attributes), team.auditorKey);
    }

    /** Each call lends a copy of the key, which the merge closes. */
    private Administrator asAuditor() {
        Key key = team.auditorKey;
        Context copy = Context.of("copy");
        return team.admin.alsoAuditing(() -> engine.unwrap(key, copy, engine.wrap(key, copy, key)));
    }

    private void sync() throws IOException {
        Path folder = team.known.folder().path();
        Folders.set(
                folder,
                Folders.synced(
                        parting,
                        Folders.read(folder),
                        Folders.read(twin.known().folder().path())));
    }

    private String holdings() throws IOException {
        return team.state().grants().holdings().toString().replace("@example.org", "");
    }

    private HoldingPeriod periodOfDee() throws IOException {
        return new GrantHistory(Team.read(team.known))
                .periods().stream()
                        .filter(period -> period.address().equals(address("dee")))
                        .findFirst()
                        .orElseThrow();
    }
}
