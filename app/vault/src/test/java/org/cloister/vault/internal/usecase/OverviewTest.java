package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.PendingRequest;
import org.cloister.team.internal.model.lists.MemberList;
import org.cloister.vault.internal.model.Watch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a front can show of teams and sharing without a password. */
class OverviewTest {
    @AutoClose
    private Story story;

    private TeamView team;

    @BeforeEach
    void share(@TempDir Path root) throws IOException {
        story = new Story(root);
        team = story.ada.workspace.teams().select(null);
    }

    @Test
    void listsOnlyTheTeamsThatWereJoined() throws IOException {
        Teams cy = story.person("cy", EngineKind.JVM).workspace.teams();
        assertThat(cy.inspect(story.team, team.code())).isEqualTo(new Teams.Invitation("Acme", false, null));
        assertRefused(DAMAGED, () -> cy.inspect(story.team, Code.parse("0".repeat(25))));
        assertThat(cy.list()).isEmpty();

        story.ada.workspace.teams().create(story.root.resolve("other"), "abbey", null, true);
        assertThat(story.ada.workspace.teams().list())
                .extracting(TeamView::name)
                .containsExactly("abbey", "Acme");
    }

    @Test
    void previewsAnAdditionAndChangesNothing() throws IOException {
        MemberList typed = MemberList.parse("Ben <BEN@example.org>, cy@example.org", "the list");
        TeamPreviews.Addition addition = team.preview().addition("finance", typed);
        assertThat(addition.newcomers()).isEqualTo(addresses("cy"));
        assertThat(addition.members()).isEqualTo(addresses("ben"));
        assertThat(team.preview().addition(null, typed).newcomers()).isEqualTo(addresses("ben", "cy"));
        assertThat(team.membersOf("finance")).isEqualTo(addresses("ada", "ben"));
    }

    @Test
    void aWatchSeesARequestOnceItHasArrivedWhole() throws IOException {
        Watch<TeamOverview> watch = team.watchOverview();
        assertThat(watch.poll().orElseThrow().requests()).isEmpty();
        assertThat(watch.poll()).isEmpty();

        Address cy = addresses("cy").getFirst();
        story.person("cy", EngineKind.JVM).workspace.teams().join(story.team, cy, team.code(), true);
        Path request = Story.filesIn(story.team.resolve("requests")).getFirst();
        byte[] whole = Files.readAllBytes(request);
        Files.write(request, new byte[0]);
        assertThat(watch.poll()).isEmpty();

        Files.write(request, whole);
        assertThat(watch.poll().orElseThrow().requests())
                .extracting(PendingRequest::address)
                .containsExactly(cy);
    }

    @Test
    void aWatchWaitsForObjectsThatComeAfterTheirLogEntry() throws IOException {
        Watch<TeamOverview> overview = team.watchOverview();
        Watch<List<Address>> members = team.watchMembersOf("finance");
        assertThat(members.poll()).contains(addresses("ada", "ben"));
        Story.Step arrival = story.withhold(
                story.team.resolve("objects"), () -> story.administer().addToGroup("finance", addresses("cy")));
        assertRefused(SYNCING, overview::poll);
        assertThat(audience().shares().getFirst().obstacle()).contains("has not arrived");
        assertThat(audience().removed()).isEmpty();
        assertRefused(SYNCING, members::poll);

        arrival.run();
        assertThat(overview.poll().orElseThrow().groupsToShareWith())
                .containsExactly(new TeamView.GroupSummary("finance", 3));
        assertThat(members.poll()).contains(addresses("ada", "ben", "cy"));
    }

    @Test
    void formerReadersAreNamedUntilARekey() throws IOException {
        story.administer().createGroup("audit", addresses("ben", "cy", "dee", "eve"));
        story.administer().removeFromGroup("audit", addresses("eve"));
        story.share("audit");
        Watch<Audience> watch = story.ada.workspace.sharing().watchAudience(story.vault);
        assertThat(watch.poll().orElseThrow().hasFormerReaders()).isFalse();

        story.administer().removeFromGroup("audit", addresses("ben", "cy"));
        story.administer().remove(addresses("dee"));
        assertThat(watch.poll().orElseThrow().removed()).isEqualTo(addresses("cy", "dee"));

        story.unshare("audit");
        assertThat(watch.poll().orElseThrow().unshared()).containsExactly("audit");

        story.administer().removeFromGroup("finance", addresses("ben"));
        Password.Source next = () -> new Password("another password".toCharArray());
        story.ada.workspace.rekeying().rekey(story.vault, Story.password(), null, next, _ -> {});
        assertThat(watch.poll().orElseThrow().hasFormerReaders()).isFalse();

        story.administer().removeFromGroup("finance", addresses("ada"));
        assertThat(watch.poll().orElseThrow().removed()).isEqualTo(addresses("ada"));
    }

    @Test
    void onlyThoseInTheTeamSeeWhoIsInAGroup() throws IOException {
        Audience.Readers inside = audience().shares().getFirst();
        assertThat(inside.members()).isEqualTo(addresses("ada", "ben"));
        assertThat(inside.share().sharedBy()).hasToString("ada@example.org");

        Sharing outsider = story.person("cy", EngineKind.JVM).workspace.sharing();
        assertThat(outsider.audience(story.vault).shares())
                .containsExactly(new Audience.Readers(inside.share(), null, List.of(), null));
    }

    private Audience audience() throws IOException {
        return story.ada.workspace.sharing().audience(story.vault);
    }
}
