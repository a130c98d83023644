package org.cloister.server.internal.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.usecase.Certificates;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoPersonTest {
    @Test
    void aTwoPersonTeamIsServedOnlyIfTheOperatorAcceptsTheAuditorAlone(@TempDir Path tmp) throws Exception {
        try (Story story = new Story(tmp, Story.Setup.TWO_PERSON);
                OpenVault vault = story.ada.open(Intent.READ)) {
            Certificates auditors = story.auditor.workspace.teams().select(null).certificates();
            Credential own = auditors.issueToServer(List.of("127.0.0.1"), Site.YEAR);
            Credential kim = auditors.issueToClient(Story.addresses("kim").getFirst(), Site.YEAR);
            TeamView team = story.ada.workspace.teams().select(null);
            ServerOptions usual = Site.usual();
            ServerOptions accepting =
                    new ServerOptions(usual.listen(), false, usual.maxUploadBytes(), usual.patience(), true);

            assertThatThrownBy(() -> FileServer.start(vault, team, own, usual, _ -> {}))
                    .hasMessageContaining("--allow-auditor-alone");

            try (FileServer server = FileServer.start(vault, team, own, accepting, _ -> {});
                    Client client = new Client(server.uri(), kim.sslContext())) {
                assertThat(client.status("OPTIONS", "/")).isEqualTo(200);
            }
        }
    }
}
