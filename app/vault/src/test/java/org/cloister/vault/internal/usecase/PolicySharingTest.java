package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.Story.password;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Ada's vault is shared with finance, and with a policy that Cy, who is in no group, meets. */
class PolicySharingTest {
    private static final String POLICY = "dept=audit and level>=3";

    @AutoClose
    private Story story;

    private Story.Person cy;
    private Sharing sharing;

    @BeforeEach
    void shareByPolicy(@TempDir Path root) throws IOException {
        story = new Story(root);
        sharing = story.ada.workspace.sharing();
        cy = story.enrol("cy", TestEngines.USUAL);
        story.grant("cy", "dept=audit, level=4");
        story.ada.write("/old", "from before the share");
        story.sharePolicy(POLICY);
    }

    @Test
    void whoeverMeetsThePolicyReadsEverythingAndChangesNothing() throws IOException {
        List<Path> stored = Story.filesIn(story.vault);

        assertThat(cy.read("/old")).isEqualTo("from before the share");

        assertThat(cy.told).singleElement().asString().contains("shared this vault with the policy `" + POLICY + "`");
        assertRefused(NO_ACCESS, () -> cy.write("/new", "x")).contains("for reading only");
        try (OpenVault open = cy.open(Intent.WRITE_WHEN_POSSIBLE)) {
            Path old = open.fileSystem().getPath("/old");
            assertRefused(NO_ACCESS, () -> Files.delete(old));
            assertRefused(NO_ACCESS, () -> Files.move(old, old.resolveSibling("moved")));
            assertRefused(NO_ACCESS, () -> Files.createDirectory(old.resolveSibling("folder")));
            assertRefused(NO_ACCESS, () -> Files.writeString(old, "x"));
        }
        assertThat(cy.workspace.checking().check(story.vault, null, null).findings())
                .isEmpty();
        assertThat(Story.filesIn(story.vault)).isEqualTo(stored);

        story.admit().addToGroup("finance", addresses("cy"));
        cy.write("/new", "as a member");
    }

    @Test
    void aNewHolderReadsAtOnceThoughNobodyHasWrittenSinceTheEpochChanged() throws IOException {
        story.administer().ungrant(addresses("cy").getFirst(), List.of(), false);
        Story.Person dee = story.enrol("dee", EngineKind.JVM);
        story.grant("dee", "dept=audit");
        assertRefused(NO_ACCESS, () -> dee.read("/old")).contains("`level>=3`");

        story.grant("dee", "level=3");

        assertThat(dee.read("/old")).isEqualTo("from before the share");
        assertRefused(NO_ACCESS, () -> cy.read("/old")).startsWith("You no longer meet the policy `" + POLICY + "`");
    }

    @Test
    @Timeout(120)
    void aMountIsReadOnlyWithoutAGroupAndLocksOnceThePolicyIsUnmet() throws Exception {
        story.admit().addToGroup("finance", addresses("cy"));
        List<String> told = new CopyOnWriteArrayList<>();
        MountOptions options = new MountOptions(new MountOptions.Nowhere(), false, null);
        try (Mount mount = new Mounts(cy.workspace.home()).mount(story.vault, options, cy::open, told::add)) {
            assertThat(mount.status().readOnlyBecause()).isNull();

            story.administer().removeFromGroup("finance", addresses("cy"));
            while (mount.status().readOnlyBecause() == null) {
                Thread.sleep(20);
            }
            assertThat(told).anyMatch(notice -> notice.contains("for reading only"));
            story.administer().rotateAttributes();
            story.ada.write("/new", "under a new key");
            ByteArrayOutputStream read = new ByteArrayOutputStream();
            mount.files().cat("/new", read);
            assertThat(read).hasToString("under a new key");

            story.grant("cy", "level=2");
            assertThatIOException().isThrownBy(mount::await).withMessageContaining("You no longer meet");
        }
    }

    @Test
    void anUnshareOfAPolicyBeatsWhatAnotherOwnerDidMeanwhile() throws IOException {
        Story.Step deliver =
                story.withhold(story.vault, () -> sharing.unshare(story.vault, password(), null, Policy.parse(POLICY)));
        story.ben.workspace.sharing().share(story.vault, password(), null, Policy.parse("a"), Story::password, _ -> {});
        deliver.run();

        sharing.repair(story.vault, password(), null);

        assertThat(story.ada.workspace.vaults().info(story.vault).shares())
                .map(VaultInfo.Share::name)
                .containsExactlyInAnyOrder("finance", "a");
        assertRefused(NO_ACCESS, () -> cy.read("/old")).contains("does not meet the vault's policy `a`");
    }

    @Test
    void reviewsFollowWhoMeetsThePolicy() throws IOException {
        story.grant("cy", "level=5");
        story.grant("dee", "dept=audit, level=3");
        story.grant("eve", "dept=sales, level=9");
        assertThat(sharing.preview(null).meeting(Policy.parse(POLICY)))
                .map(holder -> holder.address() + " " + holder.hasDevice())
                .containsExactly("cy@example.org true", "dee@example.org false");
        assertThat(sharing.audience(story.vault).hasFormerReaders()).isFalse();

        story.grant("cy", "level=1");

        Audience audience = sharing.audience(story.vault);
        assertThat(audience.shares().getLast().members()).isEqualTo(addresses("dee"));
        assertThat(audience.removed()).isEqualTo(addresses("cy"));
        assertThat(readers(null)).map(Access.Reader::address).isEqualTo(addresses("dee"));
        assertThat(readers(new Period(Instant.EPOCH, Instant.now().plusSeconds(9))))
                .as("one unbroken time each")
                .map(reader -> reader.address() + " " + (reader.until() == null))
                .containsExactly("cy@example.org false", "dee@example.org true");
    }

    @Test
    void aRekeyKeepsThePolicyAndAConversionDropsIt() throws IOException {
        Rekeying rekeying = story.ada.workspace.rekeying();
        Password.Source next = () -> new Password("the next password".toCharArray());
        story.grant("dee", "dept=audit, level=3");
        story.grant("dee", "level=2");

        rekeying.rekey(story.vault, password(), null, next, _ -> {});

        assertThat(cy.read("/old")).isEqualTo("from before the share");
        assertThat(sharing.audience(story.vault).hasFormerReaders()).isFalse();
        rekeying.convert(story.vault, next.get(), null, VaultMode.V1, Story::password, _ -> {});
        assertRefused(NO_ACCESS, () -> cy.read("/old")).contains("no longer shared");
    }

    @Test
    void aPolicyIsKnownByItsCanonicalTextAndThereIsRoomForSixteen() throws IOException {
        story.sharePolicy("(DEPT = 'audit') AND level >= 3");
        assertThat(story.ada.workspace.vaults().info(story.vault).shares())
                .map(VaultInfo.Share::name)
                .containsExactly("finance", POLICY);
        assertRefused(INVALID_INPUT, () -> sharing.unshare(story.vault, password(), null, POLICY));
        assertRefused(INVALID_INPUT, () -> sharing.unshare(story.vault, password(), null, Policy.parse("finance")));

        for (int i = 1; i < 16; i++) {
            story.sharePolicy("a" + i);
        }

        assertRefused(INVALID_INPUT, () -> story.sharePolicy("more")).contains("16 may be policies");
        assertThat(cy.read("/old")).isEqualTo("from before the share");
    }

    private List<Access.Reader> readers(Period period) throws IOException {
        return sharing.access(story.vault, null, period).ways().stream()
                .filter(way -> way.share().isPolicy())
                .flatMap(way -> way.readers().stream())
                .toList();
    }
}
