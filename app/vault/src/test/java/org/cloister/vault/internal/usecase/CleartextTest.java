package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.acl.Office;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every name, content and password holds a marker, which no file of a vault, a team or a profile may ever show. */
class CleartextTest {
    /** It is in the passwords of a {@link Story} too. */
    private static final String MARKER = "'s password";

    @TempDir
    private Path root;

    @Test
    void noUseCaseLeavesANameContentsOrAPasswordInAnyFile() throws IOException {
        try (Story story = new Story(root)) {
            Workspace ada = story.ada.workspace;
            Path vault = story.vault;
            story.ada.write("/file" + MARKER, MARKER);
            serveDeduplicated(story);
            story.grant("ben", "staff");
            story.sharePolicy("staff");
            try (OutputStream out = Files.newOutputStream(root.resolve("sealed"))) {
                ada.sealing().seal(null, Policy.parse("staff"), new ByteArrayInputStream(MARKER.getBytes(UTF_8)), out);
            }
            story.admin.workspace.backups().backUp(story.view(), root.resolve("backup"), Story::password);
            story.view()
                    .certificates()
                    .issueToClient(
                            addresses("kim").getFirst(),
                            Duration.ofDays(1),
                            new CredentialFile(root.resolve("kim.p12"), Story::password));
            ada.vaultList().add(vault);
            ada.protecting().protect(vault, Story.password(), null, null);
            story.administer().remove(addresses("ben"));
            story.ada.write("/file" + MARKER, MARKER + " again");
            assertThat(marked()).isEmpty();

            List<Path> meanwhile = new ArrayList<>();
            ada.rekeying().rekey(vault, Story.password(), null, CleartextTest::next, _ -> meanwhile.addAll(marked()));
            ada.rekeying()
                    .convert(vault, next(), null, VaultMode.V1, CleartextTest::next, _ -> meanwhile.addAll(marked()));
            ada.checking().repair(vault, next(), null);
            assertThat(meanwhile).isEmpty();
            assertThat(marked()).isEmpty();

            try (OpenVault open = ada.vaults().open(vault, next(), null, Intent.READ)) {
                Path copy = Files.copy(open.fileSystem().getPath("/file" + MARKER), root.resolve("copy"));
                assertThat(marked()).as("the search finds cleartext").containsExactly(copy);
            }
        }
    }

    private static void serveDeduplicated(Story story) throws IOException {
        try (OpenVault open = story.ada.open(Intent.WRITE)) {
            AccessControl acl =
                    open.accessControl(story.ada.workspace.teams().select(null)).deduplicating();
            acl.setRights("/", Map.of(Office.person("kim"), Right.WRITE));
            acl.as(Office.address("kim")).makeFolder("/folder" + MARKER);
            Office.put(acl.as(Office.address("kim")), "/folder" + MARKER + "/" + MARKER.repeat(20), MARKER);
            Files.createSymbolicLink(
                    open.fileSystem().getPath("/link"), open.fileSystem().getPath(MARKER));
        }
    }

    private static Password next() {
        return new Password(("the next vault" + MARKER).toCharArray());
    }

    /** Without its zero bytes, UTF-16 is found too. */
    private List<Path> marked() {
        List<Path> found = new ArrayList<>();
        try {
            for (Path file : Story.filesIn(root)) {
                if ((file + Files.readString(file, ISO_8859_1).replace("\0", "")).contains(MARKER)) {
                    found.add(file);
                }
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return found;
    }
}
