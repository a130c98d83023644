package org.cloister.team.internal.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.team.internal.TestTeam.address;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.PendingRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnrolmentTest {
    @AutoClose
    private final Engine engine = TestEngines.openUsual();

    @TempDir
    Path root;

    private TestTeam team;

    @BeforeEach
    void createTeam() throws IOException {
        team = new TestTeam(root, engine);
    }

    @Test
    void deviceWaitsUntilItsCodeIsApproved() throws IOException {
        team.admin.createGroup("finance", addresses("ada"));
        TestTeam.Profile ada = team.join("ada", engine);
        Code code = ada.request();
        assertThat(pending()).extracting(PendingRequest::address).containsExactly(address("ada"));
        assertRefused(NO_ACCESS, () -> ada.enter(team.state().groupNamed("finance")))
                .contains("not been approved", code.toString());

        assertThat(team.admin.approve(address("ada"), code, team.auditorKey)).isTrue();

        assertThat(team.admin.approve(address("ada"), code, team.auditorKey)).isFalse();
        assertThat(ada.request()).isEqualTo(code);
        assertThat(pending()).isEmpty();
        assertThat(team.state().enrolled()).hasSize(1);
    }

    @Test
    void swappedDeviceKeyStopsEnrolment() throws IOException {
        Code code = team.join("ada", engine).request();
        Files.delete(
                team.known.folder().requests().list().firstEntry().getValue().getFirst());
        assertRefused(SYNCING, () -> team.admin.approve(address("ada"), code, team.auditorKey));

        team.join("ada", engine);

        assertRefused(DAMAGED, () -> team.admin.approve(address("ada"), code, team.auditorKey));
        assertThat(team.state().enrolled()).isEmpty();
    }

    @Test
    void swappedTeamStopsJoining() throws IOException {
        TestTeam other = new TestTeam(root.resolve("other"), engine);
        Code code = team.known.code();

        assertThat(team.known.folder().charter(code).name()).isEqualTo("Acme");
        assertRefused(DAMAGED, () -> other.known.folder().charter(code)).contains("do not join");
    }

    @Test
    void onlyTheAuditorsKeyApproves() throws IOException {
        Code code = team.join("ada", engine).request();

        assertRefused(NO_ACCESS, () -> team.admin.approve(address("ada"), code, engine.generate()));
        assertThat(team.state().enrolled()).isEmpty();
    }

    @Test
    void requestFromBeforeARemovalIsVoid() throws IOException {
        team.admin.createGroup("finance", addresses("ben"));
        Code code = team.join("ben", engine).request();
        team.admin.expel(addresses("ben"));

        assertThat(pending()).isEmpty();
        assertRefused(NO_ACCESS, () -> team.admin.approve(address("ben"), code, team.auditorKey))
                .contains("team join");
    }

    @Test
    void teamNeedsAFolderOfItsOwn() throws IOException {
        Path documents = Files.createDirectory(root.resolve("documents"));
        Files.createFile(documents.resolve("letter.txt"));

        assertRefused(INVALID_INPUT, () -> new Founder(root.resolve("admin"), documents, "Other"));
        assertRefused(INVALID_INPUT, () -> new Founder(root.resolve("admin"), root.resolve("team"), "Other"))
                .contains("already a team");
    }

    private List<PendingRequest> pending() throws IOException {
        return new Enrolment(team.known).pending(team.state());
    }
}
