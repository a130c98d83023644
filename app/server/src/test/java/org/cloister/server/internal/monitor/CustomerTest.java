package org.cloister.server.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.cloister.vault.internal.usecase.Machines;
import org.cloister.vault.internal.usecase.Story;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The team has a separate auditor. */
class CustomerTest {
    private final Id nonce = Id.random();
    private Site site;

    @BeforeEach
    void start(@TempDir Path root) throws Exception {
        site = new Site(root, Story.Setup.SEPARATE_AUDITOR);
    }

    @AfterEach
    void stop() throws IOException {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void oneQuoteProvesTheMonitorToEachOfItsBatchAndNobodyElse() throws IOException {
        List<Id> nonces = Stream.generate(Id::random).limit(5).toList();
        Machines.Post post = site.story.view().machines().openPost();
        List<MonitorProof> proofs = new CustomerDesk(post.lookout(), site.host.tpm()).prove(nonces);

        assertThat(proofs)
                .extracting(proof -> proof.shared().quote())
                .containsOnly(proofs.getFirst().shared().quote());
        for (int i = 0; i < nonces.size(); i++) {
            MonitorProof proof = MonitorProof.read(proofs.get(i).bytes());
            assertThat(site.customer()
                            .verify(proof, nonces.get(i), Instant.now())
                            .batch())
                    .isEqualTo(5);
            assertDistrusted(proof, "another request");
        }
    }

    @Test
    void theQuoteBindsTheEpoch() throws IOException {
        MonitorProof old = ask();
        site.story.administer().rotateAttributes();
        MonitorProof fresh = ask();
        MonitorProof.Shared shown = fresh.shared();

        assertThat(shown.epoch().id()).isNotEqualTo(old.shared().epoch().id());
        assertDistrusted(with(fresh, shown.quote(), old.shared().epoch(), shown.certificate()), "another request");
    }

    @Test
    void aCustomerWhoHasSeenAnEpochEndRefusesIt() throws IOException {
        Customer member = new Customer(site.story.ben.workspace, site.link, true);
        MonitorProof old = ask();
        member.verify(old, nonce, Instant.now());
        site.story.administer().rotateAttributes();

        assertRefused(SYNCING, () -> member.verify(old, nonce, Instant.now())).contains("has ended");
        assertThat(member.attest().epoch().id())
                .isNotEqualTo(old.shared().epoch().id().bytes());
    }

    @Test
    void aMonitorInAnotherStateIsRefusedEvenIfItAnswers() throws IOException {
        MonitorProof honest = ask();
        site.host.chip().extend(Site.BOOT_PCR, 2);
        assertRefused(NO_ACCESS, site.customer()::attest).contains("PCRs are not those");

        MonitorProof.Shared shown = honest.shared();
        assertDistrusted(
                with(honest, quoteBy(site.host, honest), shown.epoch(), shown.certificate()), "PCRs are not those");
    }

    @Test
    void aNodeCannotPassForAMonitor() throws IOException {
        MonitorProof honest = ask();
        MonitorProof.Shared shown = honest.shared();
        TpmQuote quote = quoteBy(site.node, honest);
        Machines.Post post = site.story.view().machines().openPost();
        MachineRecord ofNode = MachineRecord.read(post.lookout()
                .look()
                .register()
                .inForce(Certified.Node.class)
                .getFirst()
                .record());

        assertDistrusted(with(honest, quote, shown.epoch(), shown.certificate()), "did not sign it");
        assertDistrusted(with(honest, quote, shown.epoch(), ofNode), "not a monitor's");
    }

    @Test
    void aCertificateEndsAndAKnownWithdrawalCounts() throws IOException {
        MonitorProof proof = ask();
        assertRefused(
                        DAMAGED,
                        () -> site.customer().verify(proof, nonce, Instant.now().plus(Duration.ofDays(30))))
                .contains("certificate ended");

        assertThat(site.auditor().withdraw(List.of("main", "web1")).keys()).isEqualTo(Machines.Keys.STILL_GOOD);
        assertRefused(NO_ACCESS, site.customer()::attest).contains("no certificate in force");
        Customer member = new Customer(site.story.ben.workspace, site.link, true);
        assertRefused(DAMAGED, () -> member.verify(proof, nonce, Instant.now())).contains("was withdrawn");
    }

    @Test
    void anotherTeamsMonitorIsNotTrusted() throws IOException {
        MonitorProof proof = ask();
        MonitorLink other = MonitorLink.to("http://127.0.0.1", Code.parse("4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W"));
        assertRefused(DAMAGED, () -> new Customer(site.stranger, other, true).verify(proof, nonce, Instant.now()))
                .contains("another team");
    }

    @Test
    void aCertifiedTpmDoesNotMakeAnUnprotectedTeamProtected() throws IOException {
        Customer careful = new Customer(site.stranger, site.link, false);
        assertRefused(UNSUPPORTED, careful::attest).contains("--allow-unprotected");

        Expectation lenient = Expectations.usual(true);
        site.story.view().attesting().attest(lenient);
        site.story.auditor.workspace.teams().select(null).attesting().attest(lenient);
        assertThat(site.customer().attest().enclave()).isNotNull();
        assertRefused(UNSUPPORTED, careful::attest).contains("--allow-unprotected");

        MonitorProof proof = ask();
        MonitorProof.Shared shown = proof.shared();
        MonitorProof withoutIt = with(proof, shown.quote(), shown.epoch(), shown.certificate());
        assertDistrusted(withoutIt, "another request");
    }

    private MonitorProof ask() throws IOException {
        return site.link.post(Routes.PROOF, nonce.bytes(), MonitorProof::read);
    }

    private TpmQuote quoteBy(Site.Host host, MonitorProof proof) throws IOException {
        Id root = proof.path().rootOver(nonce).orElseThrow();
        return host.tpm()
                .quote(
                        host.machine().pcrs().selection(),
                        MonitorProof.qualifyingData(proof.shared().epoch().epoch(), null, root, 1));
    }

    private static MonitorProof with(
            MonitorProof proof, TpmQuote quote, SignedAttributeEpoch epoch, MachineRecord certificate) {
        return new MonitorProof(
                new MonitorProof.Shared(quote, proof.shared().charter(), epoch, certificate, null), proof.path());
    }

    private void assertDistrusted(MonitorProof proof, String why) {
        assertRefused(DAMAGED, () -> site.customer().verify(proof, nonce, Instant.now()))
                .contains(why);
    }
}
