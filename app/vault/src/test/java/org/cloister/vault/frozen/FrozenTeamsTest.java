package org.cloister.vault.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import org.cloister.crypto.Cryptors;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.team.GroupKey;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.certificates.Doorkeeper;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.PendingRequest;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.vault.internal.usecase.CredentialFile;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.TeamView.GroupSummary;
import org.cloister.vault.internal.usecase.WindowPlacement;
import org.cloister.vault.internal.usecase.Workspace;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.DecryptingReadableByteChannel;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The teams, profiles and sealed files of format version 1 go on working, on every engine. Administrators stay on {@code
 * software}, which sealed their authorities.
 */
@ParameterizedClass
@MethodSource(TestEngines.ALL)
class FrozenTeamsTest {
    @Parameter
    EngineKind engine;

    @AutoClose
    Samples samples;

    @BeforeEach
    void unpack() throws IOException {
        samples = Samples.ofFormat1();
        TestEngines.assumeBuilt(engine);
    }

    @Test
    void aMemberReadsTheWholeTeam() throws IOException {
        TeamView team = teamOf("cy");

        assertThat(samples.as("cy", engine).checking().checkTeam(null).findings())
                .isEmpty();
        assertThat(team.groups()).containsExactly(new GroupSummary("everyone", 900), new GroupSummary("finance", 3));
        assertThat(team.membersOf("finance")).isEqualTo(addresses("ada", "cy", "eve"));
        assertThat(team.holdings())
                .hasToString("{dee@example.org=audit, level=5, site=Z\u00fcrich; the key policy camera and floor<=2}");
        assertThat(team.requests()).map(PendingRequest::address).isEqualTo(addresses("waiting"));
        assertThat(team.log().stream().map(event -> event.action().toString()).distinct())
                .containsExactlyInAnyOrder(
                        "create-team",
                        "create-group",
                        "approve-device",
                        "reset-member",
                        "grant",
                        "ungrant",
                        "rotate-attributes",
                        "replicate-authority",
                        "remove-from-group",
                        "add-to-group",
                        "merge");
        assertThat(team.machines().list()).map(Certified::name).containsExactlyInAnyOrder("web1", "image-7", "main");
        assertThat(team.status().certificate()).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin", "second"})
    void eitherAdministratorStillRemoves(String administrator) throws IOException {
        administeredBy(administrator).administer().removeFromGroup("finance", addresses("cy"));

        assertThat(teamOf("ada").membersOf("finance")).isEqualTo(addresses("ada", "eve"));
    }

    @Test
    void aBackupRestoresTheAdministratorAndAuditorWhoApprovesAWaitingDevice() throws IOException {
        samples.as("heir", EngineKind.SOFTWARE)
                .backups()
                .restore(samples.path("/acme.backup"), samples.path("/team"), Samples::password);
        TeamStatus.Device device = teamOf("waiting").status().device();

        administeredBy("heir").admit().approve(List.of(new Applicant(device.address(), device.code())));

        assertThat(teamOf("waiting").status().device().standing()).isEqualTo(TeamStatus.Standing.ENROLLED);
    }

    @Test
    void aReplicationThatWasAskedForIsFinished() throws IOException {
        administeredBy("admin")
                .replicating()
                .approve(Code.parse(Files.readString(samples.path("/replication.code"))), Expectations.usual(true));
        administeredBy("ada").replicating().accept();

        assertThat(teamOf("ada").status().administers()).isTrue();
    }

    @Test
    void anApprovalThatWaitsIsIssued() throws IOException {
        administeredBy("pair").administer().issue();

        assertThat(teamOf("auditor").membersOf("board")).isEqualTo(addresses("ada"));
    }

    @Test
    void certificatesAreAdmittedOrRevokedAsTheyWere() throws IOException {
        Doorkeeper door = teamOf("ada").certificates().doorkeeper();
        X509Certificate issuedNow = administeredBy("admin")
                .certificates()
                .issueToClient(new Address("ada@example.org"), Duration.ofDays(1))
                .certificate();

        door.checkOwn(certificateOf("server"), door.authorities().getFirst());
        assertThat(door.admit(certificateOf("cy"))).hasToString("cy@example.org");
        assertThat(door.admit(issuedNow)).hasToString("ada@example.org");
        assertThat(door.authorities()).hasSize(1);
        assertRefused(NO_ACCESS, () -> door.admit(certificateOf("dee"))).contains("revoked");
    }

    @Test
    void sealedFilesOpenForThoseWhoMeetTheirTerms() throws IOException {
        Workspace dee = samples.as("dee", engine);

        assertThat(unseal(dee, "earlier")).isEqualTo("earlier");
        assertThat(unseal(dee, "policy")).isEqualTo("policy".repeat(6_000));
        assertThat(unseal(dee, "attributes")).isEqualTo("attributes");
        assertRefused(NO_ACCESS, () -> unseal(samples.as("ben", engine), "policy"));
    }

    @Test
    void aProfileKeepsItsListAndItsWindow() throws IOException {
        Workspace ada = samples.as("ada", engine);

        assertThat(ada.vaultList().all())
                .containsExactly(new ListedVault(
                        samples.path("/vaults/sgx"), ListedVault.Outlet.WEBDAV, Duration.ofMinutes(5), false));
        assertThat(WindowPlacement.of(ada.home())).contains(new WindowPlacement(-10, 20, 900, 600, true));
    }

    @Test
    void aProgramReadsItsFile() throws IOException {
        try (Engine opened = TestEngines.open(engine)) {
            GroupKey key = samples.program(opened)
                    .member(samples.path("/team"), teamOf("ada").code().toString())
                    .keyOf("finance", Files.readString(samples.path("/program.epoch")));

            assertThat(Channels.newInputStream(new DecryptingReadableByteChannel(
                            Files.newByteChannel(samples.path("/program.file")),
                            Cryptors.sgx(opened, key.key(), new Masterkey(new byte[64])),
                            true)))
                    .hasContent("written by a program");
        }
    }

    private TeamView administeredBy(String person) throws IOException {
        return samples.as(person, EngineKind.SOFTWARE).teams().select(null);
    }

    private TeamView teamOf(String person) throws IOException {
        return samples.as(person, engine).teams().select(null);
    }

    private X509Certificate certificateOf(String name) throws IOException {
        return CredentialFile.read(samples.path("/" + name + ".pem")).certificate();
    }

    private String unseal(Workspace reader, String name) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream in = Files.newInputStream(samples.path("/" + name + ".sealed"))) {
            reader.sealing().unseal(null, in, out);
        }
        return out.toString(UTF_8);
    }
}
