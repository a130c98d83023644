package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.model.Code;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Someone outside the team seals for Ada and Ben. */
class SealingTest {
    private static final String DATA = "the figures";

    @AutoClose
    private Story story;

    private Story.Person outsider;
    private Code code;
    private Policy policy;

    @BeforeEach
    void grant(@TempDir Path root) throws IOException {
        story = new Story(root);
        story.grant("ada", "dept=finance, level=4");
        story.grant("ben", "dept=finance, level=3");
        outsider = story.person("outsider", EngineKind.JVM);
        code = story.view().code();
        policy = Policy.parse("dept=finance and level>=3");
    }

    @Test
    void anOutsiderNeedsTheCodeAloneAndIsToldThatTheTeamIsUnprotected() throws IOException {
        byte[] sealed = seal(policy);

        assertThat(unseal(story.ada, sealed)).isEqualTo(DATA);
        assertThat(outsider.told).singleElement().asString().contains("is unprotected");
        assertThat(outsider.workspace.home().resolve("key.rec")).doesNotExist();
        assertThat(outsider.workspace.teams().list()).isEmpty();
        assertRefused(NO_ACCESS, () -> unseal(outsider, sealed)).contains("has no device");
        code = Code.parse("7GQ2M-0XK4D-9RTVB-H3N8C-5WZ1E");
        assertRefused(DAMAGED, () -> seal(policy)).contains("does not have that code");
    }

    @Test
    void loweringClosesWhatIsSealedAndOthersKeepTheOld() throws IOException {
        byte[] before = seal(policy);

        story.grant("ben", "level=2");

        byte[] after = seal(policy);
        assertRefused(NO_ACCESS, () -> unseal(story.ben, after)).contains("unmet: level>=3.");
        assertThat(List.of(unseal(story.ada, before), unseal(story.ada, after))).containsOnly(DATA);
    }

    @Test
    void attributesOpenForAKeyPolicy() throws IOException {
        Attributes attributes = Attributes.parse("site=oslo, floor=2");
        byte[] sealed = seal(attributes);
        assertThat(outsider.told).anyMatch(notice -> notice.startsWith("Nobody in Acme"));
        assertRefused(NO_ACCESS, () -> unseal(story.ada, sealed));

        story.admit().grant(addresses("ada").getFirst(), Policy.parse("site=oslo and floor<3"));

        assertThat(unseal(story.ada, sealed)).isEqualTo(DATA);
    }

    @Test
    void nothingIsSealedToAnEpochKnownToBeStaleAndALateEpochIsWaitedFor() throws IOException {
        byte[][] sealed = new byte[1][];
        Story.Step deliver = story.withhold(story.team, () -> {
            story.administer().ungrant(addresses("ben").getFirst(), List.of(), false);
            sealed[0] = seal(policy);
        });

        assertRefused(SYNCING, () -> seal(policy));
        assertRefused(SYNCING, () -> unseal(story.ada, sealed[0])).contains("has not arrived");

        deliver.run();
        assertThat(unseal(story.ada, sealed[0])).isEqualTo(DATA);
    }

    @Test
    void duringAForkNothingIsSealedAndTheOldStillOpens() throws IOException {
        byte[] sealed = seal(policy);
        Story.Person twin = story.person("twin", TestEngines.USUAL);
        Trees.copyMissing(story.admin.workspace.home(), twin.workspace.home());
        Story.Step deliver = story.withhold(story.team, () -> story.grant("ben", "level=2"));
        twin.workspace.teams().select(null).admit().createGroup("legal", addresses("ada"));

        deliver.run();

        assertThat(story.view().isForked()).isTrue();
        assertRefused(SYNCING, () -> seal(policy)).contains("two places at once");
        assertThat(unseal(story.ada, sealed)).isEqualTo(DATA);
    }

    private byte[] seal(Terms terms) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        outsider.workspace.sealing().seal(story.team, code, terms, new ByteArrayInputStream(DATA.getBytes(UTF_8)), out);
        return out.toByteArray();
    }

    private static String unseal(Story.Person person, byte[] sealed) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        person.workspace.sealing().unseal(null, new ByteArrayInputStream(sealed), out);
        return out.toString(UTF_8);
    }
}
