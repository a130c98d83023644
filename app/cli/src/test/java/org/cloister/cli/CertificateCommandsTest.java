package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.team.internal.tls.Pem;
import org.cloister.vault.internal.usecase.CredentialFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificateCommandsTest {
    @TempDir
    Path folder;

    @Test
    void anAuditorIssuesListsAndRevokes() throws Exception {
        Shell auditor = new Shell(folder, "auditor");
        auditor.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                auditor.write("pw", "a long password").toString());
        auditor.run("team init ~/team --name Acme --allow-unprotected").exits(0);
        auditor.run("team certificate authority").exits(2).says("no certificates yet");

        String phone = auditor.run(
                        "team certificate client Kim@example.org -o ~/kim.p12 --new-password-file ~/pw --json")
                .exits(0)
                .field("serial");
        auditor.run("team certificate client lu@example.org -o ~/lu.pem")
                .exits(0)
                .says("unencrypted key");
        auditor.run("team certificate server Files.example.org ::1 -o ~/server.pem --days 30")
                .exits(0);

        for (String file : List.of("kim.p12", "lu.pem", "server.pem")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(file))))
                    .isEqualTo("rw-------");
        }
        KeyStore imported = KeyStore.getInstance(folder.resolve("kim.p12").toFile(), "a long password".toCharArray());
        assertThat(imported.getCertificateChain("cloister " + phone)).hasSize(2);
        assertThat(Files.readString(folder.resolve("lu.pem")))
                .contains(auditor.run("team certificate authority").exits(0).out());

        Path server = folder.resolve("server.pem");
        Path fromNotepad =
                auditor.write("saved.pem", "\uFEFF" + Files.readString(server).replace("\n", "\r\n"));
        assertThat(Pem.encode(CredentialFile.read(fromNotepad))).isEqualTo(Files.readAllBytes(server));

        auditor.run("team certificate revoke " + phone).exits(0);
        auditor.run("team remove lu@example.org").exits(0);
        assertThat(statuses(auditor)).containsExactly("revoked", "void", "valid");

        loseCertificates();
        auditor.run("team check").exits(6);
        auditor.run("team check --repair").exits(0);
        assertThat(folder.resolve("team/tls").toFile().list()).hasSize(5);
    }

    @Test
    void badInputIssuesNothingAndLeavesNoFile() throws IOException {
        Shell auditor = new Shell(folder, "auditor");
        auditor.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                auditor.write("pw", "a long password").toString());
        auditor.run("team init ~/team --name Acme --allow-unprotected").exits(0);
        auditor.write("taken.pem", "mine");

        auditor.run("team certificate client a@example.org -o ~/taken.pem")
                .exits(2)
                .says("exists");
        auditor.run("team certificate client a@example.org -o ~/a.crt").exits(2).says(".pem");
        auditor.run("team certificate client a@example.org -o ~/a.p12").exits(2).says("--new-password-file");
        auditor.run("team certificate client a@example.org -o ~/a.pem --days 825")
                .exits(2)
                .says("824 days");
        auditor.run("team certificate server a.example.org:443 -o ~/a.pem")
                .exits(2)
                .says("no port");
        auditor.run("team certificate revoke a@example.org").exits(2).says("No certificate");

        assertThat(folder.resolve("taken.pem")).hasContent("mine");
        assertThat(folder).isDirectoryNotContaining("glob:**/a.*");
        assertThat(statuses(auditor)).isEmpty();
    }

    private void loseCertificates() throws IOException {
        try (Stream<Path> records = Files.list(folder.resolve("team/tls"))) {
            for (Path record : records.toList()) {
                Files.delete(record);
            }
        }
    }

    private static List<String> statuses(Shell shell) {
        return shell.run("team certificate list --json").exits(0).json().getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(certificate -> certificate.get("status").getAsString())
                .toList();
    }
}
