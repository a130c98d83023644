package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.log.Packings;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.usecase.Story.Person;
import org.cloister.vault.internal.usecase.Story.Setup;
import org.cloister.vault.internal.usecase.Story.Step;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A second administrator works offline while the first collects the state that they share, and then loses their laptop. */
class LostBranchTest {
    private static final Expectation CONSENT = Expectations.usual(true);

    @TempDir
    Path root;

    private Story story;
    private Person second;

    @AfterEach
    void end() {
        if (story != null) {
            story.close();
        }
    }

    @Test
    void theFirstMergesAloneAndNoRemovalOrFileIsLost() throws IOException {
        begin(Setup.ONE_PERSON);
        story.administer().addToGroup("finance", addresses("cy", "dee", "eve", "fay"));
        story.administer().createGroup("old", addresses("ada"));
        Person cy = story.enrol("cy", EngineKind.SOFTWARE);
        Person dee = story.enrol("dee", EngineKind.SOFTWARE);
        Person eve = story.enrol("eve", EngineKind.SOFTWARE);
        Person fay = story.enrol("fay", EngineKind.SOFTWARE);
        Step arrives = offline(() -> {
            Administration theirs = teamOf(second).administer();
            theirs.removeFromGroup("finance", addresses("ben"));
            theirs.reset(addresses("dee"));
            theirs.remove(addresses("eve"));
            theirs.deleteGroup("old");
            theirs.createGroup("new", addresses("ada"));
            theirs.addToGroup("finance", addresses("gus"));
            cy.write("/theirs", "written on the lost branch");
        });
        story.administer().removeFromGroup("finance", addresses("fay"));
        story.administer().addToGroup("finance", addresses("hal"));
        story.ada.write("/ours", "written on the kept branch");
        collectTheSharedState();
        arrives.run();

        assertRefused(SYNCING, () -> story.administer().rotateGroup("legal")).contains("Second", "--repair");
        story.admin.agrees = false;
        assertThat(repair().findings()).extracting(Finding::kind).contains(Finding.Kind.FORK);
        story.admin.agrees = true;
        assertThat(repair().findings()).isEmpty();

        assertThat(story.view().membersOf("finance")).isEqualTo(addresses("ada", "cy", "dee", "gus", "hal"));
        assertThat(story.view().membersOf("new")).isEqualTo(addresses("ada"));
        assertThat(story.view().groups())
                .extracting(TeamView.GroupSummary::name)
                .containsExactly("finance", "legal", "new");
        story.ada.write("/after", "written after the merge");
        for (Person out : List.of(story.ben, dee, eve, fay)) {
            assertRefused(NO_ACCESS, () -> out.read("/after"));
        }
        story.enrol(dee, "dee");
        for (Person in : List.of(story.ada, cy, dee, story.enrol("gus", EngineKind.JVM))) {
            assertThat(in.read("/theirs")).isEqualTo("written on the lost branch");
            assertThat(in.read("/ours")).isEqualTo("written on the kept branch");
            assertThat(in.read("/after")).isEqualTo("written after the merge");
        }
        collectTheSharedState();
        assertThat(story.admin.workspace.checking().checkTeam(null).findings()).isEmpty();
    }

    @Test
    void inATwoPersonTeamItNeedsNoAuditorAndLetsNobodyIn() throws IOException {
        begin(Setup.TWO_PERSON);
        Person cy = story.enrol("cy", EngineKind.SOFTWARE);
        Step arrives = offline(() -> teamOf(second).administer().removeFromGroup("finance", addresses("ben")));
        story.admit().addToGroup("finance", addresses("cy"));
        story.administer().issue();
        collectTheSharedState();
        arrives.run();
        assertRefused(SYNCING, () -> story.administer().merge());

        assertThat(repair().findings()).extracting(Finding::kind).containsExactly(Finding.Kind.AWAITS_AUDITOR);
        story.ada.write("/after", "for Ada alone");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));
        assertRefused(NO_ACCESS, () -> cy.read("/after"));

        story.admit().addToGroup("finance", addresses("cy"));
        story.administer().issue();
        assertThat(cy.read("/after")).isEqualTo("for Ada alone");
    }

    @Test
    void devicesThatItEnrolledComeBackUnlessItResetTheirOwners() throws IOException {
        begin(Setup.SEPARATE_AUDITOR);
        Person cy = story.person("cy", EngineKind.SOFTWARE);
        Step arrives = offline(() -> {
            teamOf(second).administer().addToGroup("finance", addresses("cy"));
            teamOf(second).administer().reset(addresses("ben"));
            story.admit().approve(List.of(join(cy, "cy"), join(story.ben, "ben")));
            teamOf(second).administer().issue();
        });
        collectTheSharedState();
        arrives.run();

        assertThat(repair().repairs())
                .anyMatch(told -> told.matches("Enrolled again: cy@.*"))
                .anyMatch(told -> told.matches("Devices voided.*: ben@example.org."));
        story.ada.write("/after", "for Cy too");
        assertThat(cy.read("/after")).isEqualTo("for Cy too");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));
    }

    @Test
    void accessCountsADeviceThatTheKeptBranchEnrolled() throws IOException {
        begin(Setup.ONE_PERSON);
        story.administer().addToGroup("finance", addresses("cy"));
        Step arrives = offline(() -> teamOf(second).administer().removeFromGroup("finance", addresses("ben")));
        Person cy = story.enrol("cy", EngineKind.SOFTWARE);
        collectTheSharedState();
        arrives.run();
        repair();

        story.ada.write("/after", "for Cy too");
        assertThat(cy.read("/after")).isEqualTo("for Cy too");
        Access access = story.admin.workspace.sharing().access(story.vault, null, null);
        assertThat(access.ways().getFirst().readers())
                .filteredOn(Access.Reader::hasDevice)
                .extracting(Access.Reader::address)
                .isEqualTo(addresses("ada", "cy"));
    }

    @Test
    void aSimulatedEnclaveMergesWithAndWithoutTheOtherState() throws IOException {
        assumeTrue(NativeFiles.signedEnclave(EngineKind.SIMULATION).isPresent(), "built without the SGX SDK");
        begin(Setup.ONE_PERSON);
        Person simulated = story.person("admin", EngineKind.SIMULATION);
        teamOf(simulated).replicating().upgrade(CONSENT);
        Step late =
                story.withhold(story.team, () -> teamOf(second).administer().addToGroup("finance", addresses("cy")));
        teamOf(simulated).administer().removeFromGroup("legal", addresses("zed"));
        late.run();
        assertThat(teamOf(simulated).administer().merge().branches()).isEqualTo(2);
        assertThat(story.view().membersOf("finance")).isEqualTo(addresses("ada", "ben", "cy"));
        assertThat(story.view().membersOf("legal")).isEqualTo(addresses("ada"));

        Step arrives = offline(() -> teamOf(second).administer().removeFromGroup("finance", addresses("ben")));
        collectTheSharedState(simulated);
        arrives.run();
        assertRefused(SYNCING, () -> teamOf(simulated).administer().merge());
        assertThat(simulated.workspace.checking().repairTeam(null).findings()).isEmpty();
        story.ada.write("/after", "not for Ben");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));
    }

    private void begin(Setup setup) throws IOException {
        story = new Story(root, setup, EngineKind.SOFTWARE);
        story.admit().createGroup("legal", addresses("ada", "zed"));
        if (story.admit().awaitsIssue()) {
            story.administer().issue();
        }
        second = story.enrol("second", EngineKind.SOFTWARE);
        Code code = teamOf(second).replicating().request("Second").code();
        teamOf(story.auditor).replicating().approve(code, CONSENT);
        story.view().replicating().send(code);
        teamOf(second).replicating().accept();
    }

    /** Does the second administrator's work out of the first one's sight, and loses their profile. */
    private Step offline(Step work) throws IOException {
        List<Step> deliveries = new ArrayList<>();
        deliveries.add(story.withhold(story.vault, () -> deliveries.add(story.withhold(story.team, work))));
        Disk.deleteTree(second.workspace.home());
        return () -> {
            for (Step delivery : deliveries) {
                delivery.run();
            }
        };
    }

    private void collectTheSharedState() throws IOException {
        collectTheSharedState(story.admin);
    }

    private static void collectTheSharedState(Person administrator) throws IOException {
        Packings.setGrace(new KnownTeams(administrator.workspace.profile(), null).select(), 2);
        for (int change = 0; change < 10; change++) {
            teamOf(administrator).administer().rotateGroup("legal");
        }
    }

    /** The first administrator's profile must not be shown the other branch. */
    private Applicant join(Person person, String name) throws IOException {
        Address address = addresses(name).getFirst();
        TeamView joined = person.workspace
                .teams()
                .join(story.team, address, teamOf(second).code(), true);
        return new Applicant(address, joined.status().device().code());
    }

    private Checking.Result repair() throws IOException {
        return story.admin.workspace.checking().repairTeam(null);
    }

    private static TeamView teamOf(Person person) throws IOException {
        return person.workspace.teams().select(null);
    }
}
