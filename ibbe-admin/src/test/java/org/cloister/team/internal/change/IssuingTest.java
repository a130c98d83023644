package org.cloister.team.internal.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.Request;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.ApprovedChange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many devices at once. */
class IssuingTest {
    private static final int DEVICES = 20;

    private final Engine engine = TestEngines.openUsual();
    private TestTeam team;
    private Auditor auditor;

    @BeforeEach
    void found(@TempDir Path root) throws IOException {
        team = new TestTeam(root, engine);
        auditor = new Auditor(team.known, engine, team.auditorKey, TestTeam.CLOCK);
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aDeviceThatOnlyTheEnclaveRefusesStopsNoOther() throws IOException {
        List<Applicant> applicants = requests(DEVICES);
        applicants.add(DEVICES / 3, request("zero", keys -> Arrays.fill(keys, 0, 32, (byte) 0)));
        auditor.approve(applicants);

        Approvals outcome = team.admin.issue();

        assertThat(outcome.skipped()).singleElement().satisfies(change -> {
            assertThat(change.people()).isEqualTo(TestTeam.addresses("zero"));
            assertThat(change.obstacle()).contains("not usable");
        });
        assertThat(team.state().enrolled()).hasSize(DEVICES);
        assertThat(team.state().entry().height()).isEqualTo(1);
        assertThat(new Enrolment(team.known).pending(team.state())).isEmpty();
    }

    @Test
    void whatOneEntryCannotHoldWaitsForTheNext() throws IOException {
        for (int day = 0; day < 2; day++) {
            List<Change> changes = new ArrayList<>();
            for (int i = 0; i < 3000; i++) {
                Identity identity = Identity.first(TestTeam.address("x".repeat(230) + day + "." + i));
                changes.add(Change.enrol(new Device(identity, new PublicKeys(new byte[PublicKeys.BYTES]))));
            }
            Instant time = TestTeam.CLOCK.instant().plus(Duration.ofDays(day));
            new ApprovalFolder(team.known)
                    .write(Approval.sign(team.known.id(), changes, time, engine, team.auditorKey), new Scratch());
        }
        Docket docket = new Docket(Team.read(team.known), team.state());

        Approvals first = docket.summaryOf(docket.nextBatch());
        docket.settle(docket.nextBatch());

        assertThat(first.good()).hasSize(3000).allMatch(change -> change.time().equals(TestTeam.CLOCK.instant()));
        assertThat(first.postponed()).isOne();
        assertThat(new Docket(Team.read(team.known), team.state()).summary().good())
                .hasSize(3000);
    }

    @Test
    void twoAdministratorsMayIssueTheSameApprovals() throws IOException {
        TestTeam.Profile ada = team.join("ada", engine);
        auditor.approve(List.of(new Applicant(ada.address(), ada.request())));
        auditor.createGroup("legal", TestTeam.addresses("ada", "ben"));
        TestTeam.Twin other = team.twin();
        team.admin.issue();
        other.admin().issue();
        other.admin().remove("legal", TestTeam.addresses("ben"));
        var both = new HashMap<>(Folders.read(team.known.folder().path()));
        both.putAll(Folders.read(other.known().folder().path()));
        Folders.set(team.known.folder().path(), both);

        assertThat(team.admin.merge(Merger.NO_CONSENT).branches()).isEqualTo(2);

        Group legal = team.state().groupNamed("legal");
        assertThat(team.state().members(legal)).containsExactly(ada.address());
        assertThat(ada.enter(legal)).isEqualTo(team.state().epochOf(legal).keys());
    }

    @Test
    void aRemovalThatSyncBringsBackSparesWhoeverWasAddedAgain() throws IOException {
        team.admin.createGroup("legal", TestTeam.addresses("ada", "ben", "cy", "dee"));
        auditor.sync("legal", TestTeam.addresses("ada"), _ -> {});
        Path waiting = team.known.folder().path().resolve("approvals");
        Map<Path, byte[]> approval = Folders.read(waiting);
        team.admin.remove("legal", TestTeam.addresses("ben", "dee"));
        team.admin.add("legal", TestTeam.addresses("dee"));

        Approvals first = team.admin.issue();
        team.admin.add("legal", TestTeam.addresses("cy"));
        Folders.set(waiting, approval);
        Approvals again = team.admin.issue();

        assertThat(team.state().members(team.state().groupNamed("legal")))
                .isEqualTo(TestTeam.addresses("ada", "cy", "dee"));
        assertThat(first.good()).extracting(ApprovedChange::people).containsExactly(TestTeam.addresses("cy"));
        assertThat(first.skipped()).extracting(ApprovedChange::people).containsExactly(TestTeam.addresses("dee"));
        assertThat(again.skipped()).extracting(ApprovedChange::people).containsExactly(TestTeam.addresses("cy", "dee"));
    }

    private List<Applicant> requests(int count) throws IOException {
        List<Applicant> applicants = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            applicants.add(request("user" + i, _ -> {}));
        }
        return applicants;
    }

    private Applicant request(String name, Consumer<byte[]> spoil) throws IOException {
        try (Key key = engine.generate()) {
            byte[] keys = engine.publicKeys(key).bytes();
            spoil.accept(keys);
            Device device = new Device(Identity.first(TestTeam.address(name)), new PublicKeys(keys));
            Request request = new Request(TestTeam.CLOCK.instant(), device);
            team.known
                    .folder()
                    .requests()
                    .addSpare(request.sign(team.known.id(), engine, key).bytes());
            return new Applicant(device.identity().address(), device.code(team.known.id()));
        }
    }
}
