package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.ApprovedChange;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.TeamEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A separate auditor's approvals, on their way through a synced folder to the log. */
class ApprovalsTest {
    /** Too many for a change to hold, so they need a roster. */
    private static final List<Address> CROWD = IntStream.range(100, 170)
            .mapToObj(i -> new Address(i + "@example.org"))
            .toList();

    @TempDir
    Path root;

    private Story story;
    private Path approvals;

    @AfterEach
    void close() {
        story.close();
    }

    @Test
    void nobodyGetsInUntilBothHaveActed() throws IOException {
        start(Story.Setup.TWO_PERSON);
        story.ada.write("/plan", "the plan");
        Story.Person cy = story.person("cy", TestEngines.USUAL);
        Applicant applicant = story.join(cy, "cy");
        assertRefused(NO_ACCESS, () -> story.view().admit().approve(List.of(applicant)));
        assertRefused(NO_ACCESS, () -> story.view().admit().addToGroup("finance", addresses("cy")));

        for (int twice = 0; twice < 2; twice++) {
            story.admit().approve(List.of(applicant));
            story.admit().addToGroup("finance", addresses("cy", "ada"));
            story.admit().createGroup("all", CROWD);
        }
        assertRefused(NO_ACCESS, () -> cy.read("/plan"));
        assertThat(story.view().requests()).isEmpty();
        Approvals waiting = story.view().approvals();
        long entries = story.view().status().entries();

        assertThat(story.administer().issue()).isEqualTo(waiting);
        assertThat(waiting.good()).hasSize(3);
        assertThat(waiting.skipped()).isEmpty();
        assertThat(cy.read("/plan")).isEqualTo("the plan");
        assertThat(story.view().log().stream().map(TeamEvent::people)).contains(CROWD);
        assertThat(story.administer().issue().good()).isEmpty();
        assertThat(story.view().status().entries()).isEqualTo(entries + 1);
        assertThat(Story.filesIn(approvals)).isEmpty();
        assertThat(Story.filesIn(story.team.resolve("requests"))).isEmpty();
    }

    @Test
    void aLateApprovalBringsNobodyBack() throws IOException {
        start(Story.Setup.TWO_PERSON);
        Applicant dee = story.join(story.person("dee", TestEngines.USUAL), "dee");
        Story.Step deliver = story.withhold(approvals, () -> {
            story.admit().addToGroup("finance", addresses("cy"));
            story.admit().createGroup("legal", addresses("cy"));
        });
        story.admit().addToGroup("finance", addresses("eve", "cy"));
        story.admit().createGroup("Legal", addresses("eve", "cy"));
        story.administer().issue();
        story.administer().removeFromGroup("finance", addresses("cy"));
        story.administer().deleteGroup("legal");
        story.admit().approve(List.of(dee));
        story.admit().addToGroup("finance", addresses("dee", "fay"));
        story.administer().remove(addresses("dee"));
        deliver.run();

        assertThat(story.administer().issue().skipped())
                .map(change -> change.action() + ": " + change.obstacle().replaceFirst(" since.*", ""))
                .containsExactlyInAnyOrder(
                        "add-to-group: The group's key has changed",
                        "create-group: A group of that name has been created",
                        "approve-device: dee@example.org has been removed from the team or reset",
                        "add-to-group: dee@example.org has been removed from the team or reset");
        assertThat(story.view().membersOf("finance")).isEqualTo(addresses("ada", "ben", "eve", "fay"));
        assertThat(story.view().groups()).hasSize(1);
        assertThat(story.view().members()).hasSize(2);
    }

    @Test
    void noBadFileStopsTheRest() throws IOException {
        start(Story.Setup.SEPARATE_AUDITOR);
        Story.Step deliverRoster = story.withhold(
                Files.createDirectories(approvals.resolve("rosters")),
                () -> story.admit().addToGroup("finance", CROWD));
        Story.Step deliverTwin = story.withhold(approvals, () -> story.admit().addToGroup("finance", addresses("dee")));
        story.admit().addToGroup("finance", addresses("cy", "dee"));
        deliverTwin.run();
        story.administer().addToGroup("finance", addresses("cy"));
        byte[] request = Files.readAllBytes(requestOf("eve"));
        Files.write(approvals.resolve(Id.hash(request) + ".rec"), request);
        Files.write(approvals.resolve("1".repeat(64) + ".rec"), request);

        Approvals outcome = story.administer().issue();

        assertThat(outcome.good()).flatMap(ApprovedChange::people).isEqualTo(addresses("dee"));
        assertThat(outcome.skipped())
                .map(change -> change.obstacle().substring(0, 33))
                .containsExactlyInAnyOrder("cy@example.org is a member alread", "An earlier approval does the same");
        assertThat(outcome.unread())
                .map(Approvals.Unread::reason)
                .containsExactlyInAnyOrder(Reason.DAMAGED, Reason.DAMAGED, Reason.SYNCING);
        deliverRoster.run();
        assertThat(story.administer().issue().good())
                .flatMap(ApprovedChange::people)
                .isEqualTo(CROWD);
    }

    @Test
    void syncRemovesAtOnceAndAddsWhatWasApproved() throws IOException {
        start(Story.Setup.TWO_PERSON);
        story.admit().addToGroup("finance", addresses("cy"));

        assertThat(story.administer().syncGroup("finance", addresses("ada", "cy", "dee")))
                .isEqualTo(new GroupSync("finance", addresses("cy"), addresses("ben"), addresses("dee"), 2));
        story.ada.write("/after", "after");
        assertRefused(NO_ACCESS, () -> story.ben.read("/after"));
        assertThat(Story.filesIn(approvals)).isEmpty();
    }

    @Test
    void anAuditorsLastListCountsAndItsRemovalsOutliveAnEpoch() throws IOException {
        start(Story.Setup.TWO_PERSON);
        story.admit().syncGroup("finance", addresses("cy"));
        story.admit().syncGroup("finance", addresses("ada", "dee", "eve"));
        assertThat(story.auditor.told).hasSize(2);
        assertThat(story.administer().issue().skipped()).isEmpty();
        assertThat(story.view().membersOf("finance")).isEqualTo(addresses("ada", "dee", "eve"));

        story.admit().syncGroup("finance", addresses("ada", "fay"));
        story.administer().removeFromGroup("finance", addresses("dee"));
        assertThat(story.administer().issue().skipped())
                .flatMap(ApprovedChange::people)
                .isEqualTo(addresses("fay"));
        assertThat(story.view().membersOf("finance")).isEqualTo(addresses("ada"));
    }

    @Test
    void anApprovalThatSyncBringsBackIsNotUsedAgain() throws IOException {
        start(Story.Setup.SEPARATE_AUDITOR);
        story.admit().syncGroup("finance", addresses("ada"));
        Path file = Story.filesIn(approvals).getFirst();
        byte[] approval = Files.readAllBytes(file);
        story.administer().issue();
        story.administer().addToGroup("finance", addresses("ben"));
        Files.write(file, approval);

        assertThat(story.administer().issue()).isEqualTo(new Approvals(List.of(), List.of(), List.of(), 0));
        assertThat(story.view().membersOf("finance")).isEqualTo(addresses("ada", "ben"));
        assertThat(file).doesNotExist();
    }

    private void start(Story.Setup setup) throws IOException {
        story = new Story(root, setup);
        approvals = story.team.resolve("approvals");
    }

    private Path requestOf(String name) throws IOException {
        story.join(story.person(name, TestEngines.USUAL), name);
        return Story.filesIn(story.team.resolve("requests")).getFirst();
    }
}
