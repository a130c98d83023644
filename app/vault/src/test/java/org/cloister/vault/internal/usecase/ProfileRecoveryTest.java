package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.EngineKind;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileReset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileRecoveryTest {
    private Story story;

    @BeforeEach
    void start(@TempDir Path tmp) throws IOException {
        story = new Story(tmp);
        story.ben.write("/f", "text");
    }

    @AfterEach
    void end() {
        story.close();
    }

    @Test
    void aNewPasswordRewritesOneFile() throws IOException {
        Path home = story.ben.workspace.home();
        Map<String, String> before = snapshot(home);
        Story.Person guesser = benAgain("a guess");
        assertRefused(Reason.WRONG_PASSWORD, () -> guesser.workspace.recovery().changeProfilePassword(Story::password))
                .contains("profile");
        assertThat(snapshot(home)).isEqualTo(before);

        story.ben.workspace.recovery().changeProfilePassword(() -> new Password("another one".toCharArray()));
        Map<String, String> after = snapshot(home);
        assertThat(after.remove("key.rec")).isNotEqualTo(before.remove("key.rec"));
        assertThat(after).isEqualTo(before);
        assertThat(benAgain("another one").read("/f")).isEqualTo("text");
        assertRefused(
                        Reason.WRONG_PASSWORD,
                        () -> benAgain(story.ben.profilePassword).read("/f"))
                .contains("profile");
    }

    @Test
    void aResetKeepsAllButTheKeysAndJoiningAgainWorks() throws IOException {
        Path home = story.ben.workspace.home();
        Files.writeString(home.resolve("key.rec"), "damaged");
        Map<String, String> kept = snapshot(home);
        kept.keySet().removeIf(path -> path.matches("key.rec|teams/\\w+/(device.rec|groups.*)"));

        Story.Person ben = benAgain("a new password");
        assertThat(ben.workspace.recovery().resetProfile()).isEqualTo(new Recovery.Reset(true, List.of("Acme")));
        assertThat(ben.told).singleElement().asString().contains("Acme").doesNotContain("authority", "auditor");
        assertThat(snapshot(home))
                .isEqualTo(kept)
                .anySatisfy((path, _) -> assertThat(path).startsWith("places/"));
        assertThat(ben.workspace.recovery().resetProfile().changed()).isFalse();
        assertRefused(Reason.NO_ACCESS, () -> ben.read("/f")).contains("");

        Address address = Story.addresses("ben").getFirst();
        TeamView joined = ben.workspace
                .teams()
                .join(
                        story.team,
                        address,
                        story.admin.workspace.teams().select(null).status().code(),
                        true);
        story.administer()
                .approve(List.of(new Applicant(address, joined.status().device().code())));
        assertThat(benAgain("a new password").read("/f")).isEqualTo("text");
    }

    @Test
    void anAdministratorIsToldWhatTheTeamWouldLose() throws IOException {
        Path home = story.admin.workspace.home();
        Map<String, String> before = snapshot(home);
        story.admin.agrees = false;
        assertRefused(Reason.INVALID_INPUT, story.admin.workspace.recovery()::resetProfile)
                .contains("Declined");
        assertThat(story.admin.told.getLast()).contains("the authority of Acme", "auditor key");
        assertThat(snapshot(home)).isEqualTo(before);

        story.admin.agrees = true;
        TeamStatus status = story.admin.workspace.teams().select(null).status();
        story.admin.workspace.recovery().resetProfile();
        assertThat(snapshot(home).keySet()).noneMatch(path -> path.matches(".*(key|auditor|authority).rec"));
        assertThat(story.admin
                        .workspace
                        .teams()
                        .join(story.team, Story.addresses("admin").getFirst(), status.code(), true)
                        .status()
                        .device()
                        .standing())
                .isEqualTo(TeamStatus.Standing.PENDING);
        assertThat(story.ben.read("/f")).isEqualTo("text");
    }

    @Test
    void aCrashAtAnyStepOfAResetLeavesNoKeyThatCannotBeOpened() throws IOException {
        ProfileReset reset = new ProfileReset(new Profile(story.ben.workspace.home()));
        List<Path> steps = reset.files();
        assertThat(steps).map(Disk::nameOf).containsExactly("groups", "device.rec", "key.rec");
        for (Path step : steps) {
            Disk.deleteTree(step);
            Story.Person ben = benAgain(story.ben.profilePassword);
            if (reset.teamsWithDevice().isEmpty()) {
                assertRefused(Reason.NO_ACCESS, () -> ben.read("/f")).contains("");
            } else {
                assertThat(ben.read("/f")).isEqualTo("text");
            }
        }
    }

    /** Ben's profile in another process. */
    private Story.Person benAgain(String password) {
        Story.Person ben = story.person("ben", EngineKind.JVM);
        ben.profilePassword = password;
        return ben;
    }
}
