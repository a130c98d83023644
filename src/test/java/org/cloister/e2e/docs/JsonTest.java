package org.cloister.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.e2e.docs.JsonUser.text;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.vault.internal.tpm.SoftwareTpm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each row of {@code docs/cli.md} is run, and its JSON has exactly the members and types that the row gives. */
class JsonTest {
    private static final String OWNER = " --password-file ~/password";
    private static final String ANYWAY = " --allow-unprotected";

    @TempDir
    Path folder;

    private final Reference reference = new Reference();
    private final Shapes shapes = new Shapes(reference.shapes);
    private final List<Reference.Row> notRun = new ArrayList<>(reference.rows);
    private JsonUser ada;
    private JsonUser auditor;
    private String team;

    @BeforeEach
    void start() throws Exception {
        Files.writeString(folder.resolve("password"), "five random words go here");
        Files.writeString(folder.resolve("next"), "and five more go here");
        Files.writeString(folder.resolve("people"), "ada@example.org\n");
        ada = new JsonUser(folder, "ada", this::judge);
        auditor = new JsonUser(folder, "auditor", this::judge);
    }

    @Test
    void everyCommand() throws Exception {
        foundATeam();
        changeIt();
        shareAndSeal();
        workInAVault();
        serve();
        monitor();
        handOver();
        ada.does("demo --engine jvm");
        ada.does("bench policy --parts keys --attributes 1 --rounds 1 --dir ~/");

        // These take longer or a second build, and print through the same code as one that has run.
        notRun.removeIf(row -> row.json().equals("Results"));
        assertThat(notRun)
                .map(row -> row.synopsis().command().qualifiedName())
                .containsExactly("cloister team replicate upgrade");
        assertThat(shapes.unmet()).isEmpty();
    }

    @Test
    void aShapeFitsNothingElse() {
        String shape = "{a, b?: [{c: number, d: bool}]}";
        assertThat(List.of("{a:x,b:null}", "{a:x,b:[{c:1,d:true}]}"))
                .allMatch(json -> shapes.fits(JsonParser.parseString(json), shape));
        assertThat(List.of("{a:x}", "{a:x,b:null,e:1}", "{a:null,b:null}", "{a:1,b:null}", "{a:x,b:[{c:x,d:true}]}"))
                .noneMatch(json -> shapes.fits(JsonParser.parseString(json), shape));
    }

    private void foundATeam() {
        String key = text(auditor.does("team auditor-key"), "key");
        team = text(ada.does("team init ~/team --name Acme --auditor " + key + ANYWAY), "code");
        auditor.does("team audit ~/team --team-code " + team);
        String code = text(ada.does("team join ~/team --as ada@example.org --team-code " + team + ANYWAY), "code");
        auditor.does("team requests");
        auditor.does("team approve ada@example.org --code " + code);
        auditor.does("team grant ada@example.org level=3 staff");
        auditor.does("team requests");
        ada.does("team issue");
        ada.does("team attest");
        auditor.does("team attest" + ANYWAY);
    }

    private void changeIt() {
        ada.does("group create staff ada@example.org b@example.org c@example.org d@example.org");
        ada.does("group add staff e@example.org");
        ada.does("group remove staff b@example.org");
        ada.does("team reset-member c@example.org");
        ada.does("team remove d@example.org");
        ada.does("group sync staff --from ~/people");
        ada.does("group repartition staff");
        ada.does("group rotate staff");
        ada.does("team ungrant ada@example.org level");
        ada.does("team rotate-attributes");
        for (String line : List.of("group members staff", "group list", "team members", "team log", "team status")) {
            ada.does(line);
        }
    }

    private void shareAndSeal() {
        ada.does("create ~/vault --mode sgx" + OWNER);
        ada.does("share ~/vault --group staff" + OWNER);
        ada.does("share ~/vault --policy staff --dry-run");
        ada.does("info ~/vault");
        ada.does("access ~/vault");
        ada.does("seal --policy staff -o ~/sealed ~/people");
        ada.does("unseal -o ~/unsealed ~/sealed");

        JsonElement refusal = new JsonUser(folder, "stranger", this::judge).fails(4, "access ~/vault");
        assertThat(shapes.fits(refusal.getAsJsonObject().remove("error"), "{exit: number, message}"))
                .isTrue();
        judge("access", refusal);
    }

    private void workInAVault() throws Exception {
        ada.does("create ~/own --mode v1 --cipher siv_gcm" + OWNER);
        ada.does("put ~/own ~/people /a" + OWNER);
        makeAConflictCopy(folder.resolve("own/d"));
        for (String line : List.of(
                "check ~/own",
                "get ~/own /a ~/copy",
                "ls ~/own",
                "cat ~/own /a",
                "mkdir ~/own /b",
                "mv ~/own /a /b",
                "rm -r ~/own /b",
                "convert ~/own --to v1")) {
            ada.does(line + OWNER);
        }
        try (var _ = ada.starts("mount ~/own --webdav 0" + OWNER)) {
            ada.does("doctor");
            ada.does("lock ~/own");
        }
        Files.writeString(folder.resolve("key"), text(ada.does("recovery-key ~/own" + OWNER), "recoveryKey"));
        ada.does("passwd ~/own --new-password-file ~/next" + OWNER);
        ada.does("recover ~/own --recovery-key-file ~/key --new-password-file ~/password");
        ada.does("rekey ~/own --new-password-file ~/next" + OWNER);
        ada.does("forget ~/own");
    }

    private void serve() throws Exception {
        auditor.does("team certificate client kim@example.org -o ~/kim.pem");
        auditor.does("team certificate server 127.0.0.1 -o ~/server.pem");
        auditor.does("team certificate revoke kim@example.org");
        ada.does("team certificate authority");
        ada.does("team certificate list");
        ada.starts("serve ~/vault --listen 127.0.0.1:0 --certificate ~/server.pem")
                .close();
        ada.does("mkdir ~/vault /a");
        ada.does("acl grant ~/vault / read --group staff");
        ada.does("acl show ~/vault /a");
        ada.does("acl show ~/vault /a --user ada@example.org");
        ada.does("acl revoke ~/vault / --group staff");
        ada.does("acl inherit ~/vault /a off");
        ada.does("acl reset ~/vault /a");
        ada.does("acl tidy ~/vault");
        ada.does("protect ~/vault" + OWNER);
        ada.does("unshare ~/vault --group staff" + OWNER);
        ada.does("group delete staff");
    }

    private void monitor() throws Exception {
        try (SoftwareTpm chip = SoftwareTpm.start(folder.resolve("tpm"))) {
            String tpm = " --tpm " + chip.tcti();
            String machine = " --from ~/machine --code " + text(ada.does("node init -o ~/machine" + tpm), "code");
            auditor.does("monitor certify node web1 zone=eu" + machine);
            auditor.does("monitor certify software image hardened" + machine);
            auditor.does("monitor certify monitor main" + machine);
            try (var monitor = ada.starts("monitor serve --listen 127.0.0.1:0" + tpm)) {
                String link = " --team-code " + team + " --monitor " + text(monitor.result(), "url");
                ada.does("monitor attest" + link + ANYWAY);
                ada.does("monitor seal --policy zone=eu -o ~/job ~/people" + link + ANYWAY);
                ada.does("node attest" + tpm + link);
                ada.does("node unseal -o ~/done ~/job" + tpm + link);
            }
            ada.does("monitor list");
            auditor.does("monitor withdraw web1");
        }
    }

    private void handOver() {
        String code = " --code " + text(auditor.does("team replicate request --as second"), "code");
        auditor.does("team replicate approve" + code + ANYWAY);
        ada.does("team replicate send" + code);
        auditor.does("team replicate accept");
        ada.fails(2, "team replicate upgrade" + ANYWAY);
        ada.does("team backup ~/backup --backup-password-file ~/next");
        ada.does("profile passwd --new-password-file ~/next");
        ada.does("profile reset");
        ada.does("team restore ~/backup ~/team --backup-password-file ~/next");
        ada.does("team check");
    }

    private static void makeAConflictCopy(Path contents) throws IOException {
        try (Stream<Path> files = Files.walk(contents)) {
            Path file = files.filter(each -> Files.isRegularFile(each) && !each.endsWith("dirid.c9r"))
                    .findFirst()
                    .orElseThrow();
            Files.copy(file, Path.of(file.toString().replace(".c9r", " (1).c9r")));
        }
    }

    private void judge(String line, JsonElement value) {
        List<Reference.Row> fitting = reference
                .rowsOf(Quotation.of(line).getFirst().command())
                .stream()
                .filter(row -> shapes.fits(value, row.json()))
                .toList();
        assertThat(fitting).as("rows that fit `%s`, which gave %s", line, value).isNotEmpty();
        notRun.removeAll(fitting);
    }
}
