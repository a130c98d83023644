package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.crypto.internal.enclave.ThisBuild;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Replication.Stage;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Story.Person;
import org.cloister.vault.internal.usecase.Survival.Risk;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team outlives its administrator's machine, by a backup or by a second administrator. */
class LostMachineTest {
    private static final Expectation CONSENT = Expectations.usual(true);

    @TempDir
    Path root;

    private Story story;
    private Path backup;

    @BeforeEach
    void start() throws IOException {
        story = new Story(root, Story.Setup.ONE_PERSON, EngineKind.SOFTWARE);
        backup = root.resolve("acme.backup");
    }

    @AfterEach
    void end() {
        story.close();
    }

    @Test
    void aBackupReplacesTheLostProfile() throws IOException {
        assertThat(risksOf(story.admin)).containsExactly(Risk.AUTHORITY, Risk.AUDITOR_KEY);
        assertThat(risksOf(story.ada)).isEmpty();
        assertThat(backUp(story.admin, backup)).isEqualTo(new Backups.Contents("Acme", true, true));
        assertThat(risksOf(story.admin)).isEmpty();
        story.administer().addToGroup("finance", addresses("cy"));
        story.administer().rotateAttributes();
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        story.ada
                .workspace
                .sealing()
                .seal(null, Policy.parse("staff"), new ByteArrayInputStream(new byte[] {7}), sealed);
        Disk.deleteTree(story.admin.workspace.home());

        Person heir = story.person("heir", EngineKind.SOFTWARE);
        heir.profilePassword = "another profile's password";
        restore(heir, backup);

        assertThat(risksOf(heir)).isEmpty();
        letsCyInAndBenOut(heir);
        teamOf(heir).administer().grant(addresses("ada").getFirst(), Attributes.parse("staff"));
        ByteArrayOutputStream opened = new ByteArrayOutputStream();
        story.ada.workspace.sealing().unseal(null, new ByteArrayInputStream(sealed.toByteArray()), opened);
        assertThat(opened.toByteArray()).containsExactly(7);
    }

    @Test
    void aBackupHoldsTheAuditorKeyOfTheProfilesOtherTeamsToo() throws IOException {
        backUp(story.admin, backup);
        TeamView other = story.admin.workspace.teams().create(root.resolve("other"), "Other", null, true);
        Person heir = story.person("heir", EngineKind.SOFTWARE);

        restore(heir, backup);

        TeamView inherited = heir.workspace.teams().audit(other.folder(), other.code());
        assertThat(inherited.isAudited()).isTrue();
        assertThat(inherited.isAdministered()).isFalse();
    }

    @Test
    void aSecondAdministratorCarriesOnUnderTheirOwnName() throws IOException {
        backUp(story.admin, backup);
        Code code = teamOf(story.ada).replicating().request(null).code();
        assertThat(teamOf(story.ada).replicating().request(null).code()).isEqualTo(code);
        assertThat(teamOf(story.admin).status().replications())
                .singleElement()
                .satisfies(seen -> assertThat(seen.code()).isNull());
        assertThat(teamOf(story.admin).replicating().approve(code, CONSENT).stage())
                .isEqualTo(Stage.SENT);
        teamOf(story.admin).replicating().send(code);
        assertThat(teamOf(story.admin).status().survival().otherAdministrators())
                .isEmpty();
        assertThat(teamOf(story.ada).replicating().accept().stage()).isEqualTo(Stage.ACCEPTED);
        assertThat(teamOf(story.admin).status().survival().otherAdministrators())
                .containsExactly("ada@example.org");
        Disk.deleteTree(story.admin.workspace.home());

        Disk.deleteTree(story.team.resolve("objects"));
        story.ada.workspace.checking().repairTeam(null);
        teamOf(story.ada).administer().addToGroup("finance", addresses("cy"));
        restore(story.ada, backup);
        letsCyInAndBenOut(story.ada);

        List<TeamEvent> log = teamOf(story.ada).log();
        assertThat(log.getLast().administrator()).isEqualTo("ada@example.org");
        assertThat(log)
                .filteredOn(event -> event.action() == TeamEvent.Action.REPLICATE_AUTHORITY)
                .extracting(TeamEvent::administrator, TeamEvent::newAdministrator)
                .containsExactly(tuple("administrator", "ada@example.org"));
    }

    @Test
    void eachStepOfAReplicationWaitsForTheOneBefore() throws IOException {
        Replicating ada = teamOf(story.ada).replicating();
        Replicating admin = teamOf(story.admin).replicating();
        assertRefused(Reason.INVALID_INPUT, ada::accept);
        assertRefused(Reason.INVALID_INPUT, () -> admin.request("again"));
        assertRefused(Reason.INVALID_INPUT, () -> admin.upgrade(CONSENT));
        assertRefused(Reason.UNSUPPORTED, () -> teamOf(story.ben).replicating().request(null));
        Code code = ada.request("Second").code();

        assertRefused(Reason.SYNCING, ada::accept);
        assertRefused(Reason.NO_ACCESS, () -> admin.send(code));
        assertRefused(Reason.NO_ACCESS, () -> ada.approve(code, CONSENT));
        assertRefused(Reason.SYNCING, () -> admin.approve(teamOf(story.ada).code(), CONSENT));
        assertRefused(Reason.UNSUPPORTED, () -> admin.approve(code, Expectations.usual(false)));
        Story.Step entryArrives = story.withhold(story.team.resolve("log"), () -> admin.approve(code, CONSENT));
        assertRefused(Reason.SYNCING, ada::accept);
        assertThat(teamOf(story.ada).isAdministered()).isFalse();

        entryArrives.run();
        ada.accept();
        assertThat(risksOf(story.admin)).containsExactly(Risk.AUDITOR_KEY);
        assertThat(risksOf(story.ada)).isEmpty();
    }

    @Test
    void aBackupGoesNowhereUselessAndOverNothingElse() throws IOException {
        Path notes = Files.writeString(root.resolve("notes.txt"), "keep me");
        for (Path unfit : List.of(
                notes,
                root,
                root.resolve("no/such"),
                story.team.resolve("backup"),
                story.admin.workspace.home().resolve("backup"))) {
            assertRefused(Reason.INVALID_INPUT, () -> backUp(story.admin, unfit));
        }
        assertRefused(Reason.NO_ACCESS, () -> backUp(story.ada, backup));
        assertThat(notes).hasContent("keep me");
        assertThat(risksOf(story.admin)).hasSize(2);
    }

    @Test
    void aRestoreThatIsRefusedChangesNothing() throws IOException {
        Story.Step entryArrives = story.withhold(story.team.resolve("log"), () -> {
            story.administer().removeFromGroup("finance", addresses("ben"));
            backUp(story.admin, backup);
        });
        Person heir = story.person("heir", EngineKind.SOFTWARE);
        heir.agrees = false;
        assertThatThrownBy(() -> restore(heir, backup)).hasMessage("Declined.");
        assertThat(heir.told).singleElement().asString().contains("lacks changes");
        entryArrives.run();

        Backups backups = heir.workspace.backups();
        assertRefused(
                Reason.WRONG_PASSWORD, () -> backups.restore(backup, story.team, () -> new Password(new char[] {'x'})));
        assertRefused(Reason.SYNCING, () -> backups.restore(backup, story.vault, Story::password));
        assertRefused(Reason.INVALID_INPUT, () -> restore(heir, story.vault.resolve("vault.cryptomator")));
        byte[] good = Files.readAllBytes(backup);
        for (int at = 0; at < good.length; at += 7) {
            byte[] altered = good.clone();
            altered[at] ^= 1;
            Path file = Files.write(root.resolve("altered"), altered);
            assertThatThrownBy(() -> restore(heir, file)).isInstanceOf(CloisterException.class);
        }
        heir.workspace.teams().auditorKey();
        assertRefused(Reason.INVALID_INPUT, () -> restore(heir, backup));
        assertThat(heir.workspace.teams().list()).isEmpty();
    }

    @Test
    void anAuthorityMovesIntoASimulatedEnclaveAndOutAgain() throws IOException {
        assumeTrue(NativeFiles.signedEnclave(EngineKind.SIMULATION).isPresent(), "built without the SGX SDK");
        Person upgraded = story.person("admin", EngineKind.SIMULATION);
        assertThat(teamOf(upgraded).replicating().upgrade(CONSENT).stage()).isEqualTo(Stage.ACCEPTED);
        teamOf(upgraded).administer().addToGroup("finance", addresses("cy"));
        assertRefused(Reason.UNSUPPORTED, () -> story.administer().rotateGroup("finance"));
        assertThat(risksOf(upgraded)).contains(Risk.AUTHORITY);
        assertThat(Story.filesIn(teamOf(upgraded).known().home().resolve("enclaves")))
                .singleElement(InstanceOfAssertFactories.PATH)
                .hasSameBinaryContentAs(
                        NativeFiles.signedEnclave(EngineKind.SIMULATION).orElseThrow());

        Attestation certified = teamOf(upgraded).attesting().attest(CONSENT).orElseThrow();
        assertThat(certified.measurement())
                .isEqualTo(ThisBuild.measurement(EngineKind.SIMULATION).orElseThrow());
        assertThat(teamOf(story.ada).status().isProtected()).isFalse();
        Expectation another = new Expectation(Set.of(Measurement.of(new byte[32])), Set.of(), null, true);
        assertRefused(Reason.DAMAGED, () -> teamOf(upgraded).attesting().attest(another));

        backUp(upgraded, backup);
        Person heir = story.person("heir", EngineKind.SOFTWARE);
        restore(heir, backup);
        letsCyInAndBenOut(heir);
    }

    /** Takes both the auditor's key and the authority. */
    private void letsCyInAndBenOut(Person administrator) throws IOException {
        Person cy = story.person("cy", EngineKind.SOFTWARE);
        Address address = addresses("cy").getFirst();
        TeamView joined = cy.workspace
                .teams()
                .join(story.team, address, teamOf(administrator).code(), true);
        teamOf(administrator)
                .administer()
                .approve(List.of(new Applicant(address, joined.status().device().code())));
        teamOf(administrator).administer().removeFromGroup("finance", addresses("ben"));

        story.ada.write("/after", "the laptop was lost");
        assertThat(cy.read("/after")).isEqualTo("the laptop was lost");
        assertRefused(Reason.NO_ACCESS, () -> story.ben.read("/after"));
    }

    private void restore(Person person, Path file) throws IOException {
        person.workspace.backups().restore(file, story.team, Story::password);
    }

    private static Backups.Contents backUp(Person person, Path file) throws IOException {
        return person.workspace.backups().backUp(teamOf(person), file, Story::password);
    }

    private static List<Risk> risksOf(Person person) throws IOException {
        return teamOf(person).status().survival().risks();
    }

    private static TeamView teamOf(Person person) throws IOException {
        return person.workspace.teams().select(null);
    }
}
