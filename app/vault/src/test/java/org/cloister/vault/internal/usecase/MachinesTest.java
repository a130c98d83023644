package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.machine.MachineKeys;
import org.cloister.team.internal.machine.Register;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Pcrs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The register against hostile storage, and the enclave against a monitor's host that skips its own checks. */
class MachinesTest {
    @TempDir
    Path root;

    @Test
    void theEnclaveGivesOnlyAttributesThatTheAuditorCertified() throws IOException {
        try (Story story = new Story(root, Story.Setup.SEPARATE_AUDITOR)) {
            story.administer().rotateAttributes();
            Id team = story.view().known().id();
            SignedRecord genuine = sign(story.auditor, team, software("a", "level=3, zone=eu"));

            assertThat(issue(story, "zone=eu", genuine)).isNotEmpty();
            for (String wanted : List.of("dept=finance", "level=4", "zone", "zone=eu, zone=us")) {
                assertRefused(NO_ACCESS, () -> issue(story, wanted, genuine)).contains("has not certified");
            }
            for (SignedRecord forged : List.of(
                    sign(story.admin, team, software("a", "zone=eu")),
                    sign(story.auditor, Id.random(), software("a", "zone=eu")),
                    sign(story.auditor, team, MachineRecord.withdrawing(List.of(genuine.id()), Instant.EPOCH)))) {
                assertRefused(NO_ACCESS, () -> issue(story, "zone=eu", forged)).contains("has not certified");
            }
        }
    }

    @Test
    void theEnclaveItselfRefusesInATwoPersonTeam() throws IOException {
        try (Story story = new Story(root, Story.Setup.TWO_PERSON)) {
            assertRefused(UNSUPPORTED, story.view().machines()::openPost).contains("has no monitor");
            assertRefused(UNSUPPORTED, () -> certify(story, "a")).contains("has no monitor");

            story.administer().rotateAttributes();
            SignedRecord genuine = sign(story.auditor, story.view().known().id(), software("a", "zone=eu"));
            assertRefused(UNSUPPORTED, () -> issue(story, "zone=eu", genuine)).contains("gives no keys to machines");
        }
    }

    @Test
    void onlyTheAuditorCertifiesAndNamesAreUnique() throws IOException {
        try (Story story = new Story(root, Story.Setup.SEPARATE_AUDITOR)) {
            Machines administrators = story.view().machines();
            certify(story, "a");
            Draft own = software("b", "zone=eu");
            new RecordFolder(story.team.resolve("machines"), "")
                    .write(sign(story.admin, story.view().known().id(), own).bytes());

            assertRefused(NO_ACCESS, () -> administrators.withdraw(List.of("a")));
            assertRefused(INVALID_INPUT, () -> certify(story, "A")).contains("is in force");
            assertRefused(INVALID_INPUT, () -> machinesOf(story.auditor).withdraw(List.of("a", "b")));
            assertThat(administrators.list()).extracting(Certified::name).containsExactly("a");
            assertThat(new TeamCheck(story.view().known()).findings())
                    .extracting(Finding::kind)
                    .containsExactly(Finding.Kind.IGNORED);

            machinesOf(story.auditor).withdraw(List.of("a"));
            assertThat(administrators.list()).isEmpty();
            certify(story, "a");
            assertThat(administrators.list()).hasSize(1);
        }
    }

    @Test
    void aWithdrawalThatIsMissingFromTheChainStopsReadersUntilItIsPutBack() throws IOException {
        try (Story story = new Story(root)) {
            certify(story, "a");
            certify(story, "b");
            story.withhold(
                    story.team.resolve("machines"),
                    () -> machinesOf(story.admin).withdraw(List.of("a")));
            assertRefused(SYNCING, machinesOf(story.admin)::list).contains("is behind");
            assertRefused(SYNCING, () -> certify(story, "c"));
            machinesOf(story.admin).withdraw(List.of("b"));
            assertRefused(SYNCING, machinesOf(story.ben)::list).contains("has not arrived whole");

            TeamCheck check = new TeamCheck(story.view().known());
            assertThat(check.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.BEHIND);
            assertThat(check.putBack()).isEqualTo(1);
            assertThat(machinesOf(story.ben).list()).isEmpty();
        }
    }

    private static Machines machinesOf(Story.Person person) throws IOException {
        return person.workspace.teams().select(null).machines();
    }

    private static void certify(Story story, String name) throws IOException {
        machinesOf(story.auditor).certifySoftware(name, pcrs(), Attributes.parse("hardened"));
    }

    private static Pcrs pcrs() throws IOException {
        return Pcrs.parse(List.of("7=" + "ab".repeat(32)));
    }

    private static Draft software(String name, String attributes) throws IOException {
        return MachineRecord.certifying(
                new Certified.Software(name, pcrs(), Attributes.parse(attributes)), Instant.EPOCH);
    }

    private static SignedRecord sign(Story.Person signer, Id team, Draft draft) throws IOException {
        Engine engine = signer.workspace.engine();
        try (Key key = signer.workspace.keys().auditorKey(engine)) {
            return draft.sign(team, engine, key);
        }
    }

    private static byte[] issue(Story story, String attributes, SignedRecord certificate) throws IOException {
        Engine engine = story.admin.workspace.engine();
        KnownTeam known = story.view().known();
        try (Key profileKey = story.admin.workspace.keys().profileKey(engine);
                MachineKeys keys = new MachineKeys(known, engine, profileKey)) {
            return keys.seal(
                            new Register.Configuration("any", Attributes.parse(attributes), List.of(certificate)),
                            Team.read(known).current().grants().requireEpoch(),
                            engine.publicKeys(profileKey),
                            Context.of("test"))
                    .userKey();
        }
    }
}
