package org.cloister.vault.internal.keyring;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** R12 for a policy, judged by what keys open. Cy and Dee both meet it; all that Cy must not read says SECRET. */
class FormerHolderTest {
    private static final String POLICY = "dept=audit and level>=3";

    @AutoClose
    private Story story;

    @AutoClose
    private Hoarder cy;

    @AutoClose
    private Hoarder dee;

    private enum Loss {
        UNGRANT,
        LOWER,
        LEAVE_TEAM,
        LOSE_DEVICE,
        UNSHARE
    }

    @BeforeEach
    void letBothReadEverything(@TempDir Path root) throws IOException {
        story = new Story(root);
        story.grant("cy", "dept=audit, level=4");
        story.grant("dee", "dept=audit, level=3");
        story.sharePolicy(POLICY);
        for (String file : List.of("/overwritten", "/appended", "/held")) {
            story.ada.write(file, "known " + file);
        }
        cy = new Hoarder(story, story.enrol("cy", TestEngines.USUAL));
        dee = new Hoarder(story, story.enrol("dee", TestEngines.USUAL));
    }

    @ParameterizedTest
    @EnumSource
    void nothingWrittenAfterwardsOpensWithAnyKeyThatTheyEverHad(Loss loss) throws IOException {
        try (OpenVault open = story.ada.open(Intent.WRITE)) {
            FileSystem files = open.fileSystem();
            try (FileChannel held = FileChannel.open(files.getPath("/held"), WRITE)) {
                held.write(ByteBuffer.wrap("still known".getBytes()));
                held.force(true);
                assertThat(cy.decryptAll()).anyMatch(chunk -> chunk.contains("still known"));

                inflict(loss);

                held.write(ByteBuffer.wrap("SECRET held".getBytes()));
            }
            Files.writeString(files.getPath("/new"), "SECRET new");
            Files.writeString(files.getPath("/overwritten"), "SECRET overwritten");
            Files.writeString(files.getPath("/appended"), "SECRET appended", APPEND);
        }

        assertThat(secretsOf(cy)).isEmpty();
        assertThat(secretsOf(dee))
                .as("the same search, by one who still meets the policy")
                .hasSize(loss == Loss.UNSHARE ? 0 : 4);
        assertThat(cy.keyring.poll().orElseThrow().reason()).isEqualTo(NO_ACCESS);
    }

    @Test
    void noKeyOfTheirsMakesAnEpochValidEvenWhileTheyMeetThePolicy() throws IOException {
        List<Seat> seats = new ArrayList<>();
        GrantedTeams teams = new GrantedTeams(new KnownTeams(new Profile(story.ada.workspace.home()), null));
        for (Grant grant : cy.keyring.list().grants()) {
            seats.add(teams.currentSeat(grant));
        }
        cy.decryptAll();
        List<SignedRecord> forged = new ArrayList<>();
        for (Key signer : cy.keys()) {
            forged.add(EpochRecord.make(cy.engine, signer, cy.keyring.nameKey(), cy.keyring.list(), seats, List.of()));
            KeyringFolder.ofVault(story.vault).epochs().write(forged.getLast().bytes());
        }

        Survey survey = dee.keyring.resurvey();

        assertThat(forged).hasSizeGreaterThan(3).allMatch(epoch -> survey.isForged(epoch.id()));
        assertRefused(NO_ACCESS, cy.keyring::forWriting).contains("for reading only");
    }

    @Test
    void aWriterWhoseTeamFolderLagsBehindTheVaultDoesNotWriteForThem() throws IOException {
        Story.Step deliver = story.withhold(story.team, () -> {
            inflict(Loss.LOWER);
            story.ada.write("/new", "SECRET by one who knows");
        });

        assertRefused(SYNCING, () -> story.ben.write("/late", "SECRET")).contains("behind this vault");

        deliver.run();
        story.ben.write("/late", "SECRET late");
        assertThat(secretsOf(cy)).isEmpty();
        assertThat(secretsOf(dee)).hasSize(2);
    }

    private void inflict(Loss loss) throws IOException {
        switch (loss) {
            case UNGRANT -> story.administer().ungrant(addresses("cy").getFirst(), List.of("dept"), false);
            case LOWER -> story.grant("cy", "level=2");
            case LEAVE_TEAM -> story.administer().remove(addresses("cy"));
            case LOSE_DEVICE -> story.administer().reset(addresses("cy"));
            case UNSHARE ->
                story.ada.workspace.sharing().unshare(story.vault, Story.password(), null, Policy.parse(POLICY));
        }
    }

    private static List<String> secretsOf(Hoarder hoarder) throws IOException {
        return hoarder.decryptAll().stream()
                .filter(chunk -> chunk.contains("SECRET"))
                .toList();
    }
}
