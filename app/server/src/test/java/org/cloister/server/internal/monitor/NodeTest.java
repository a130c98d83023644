package org.cloister.server.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.stream.SealedStream;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.cloister.vault.internal.usecase.Machines;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeTest {
    private Site site;
    private NodeClient node;

    @BeforeEach
    void start(@TempDir Path root) throws Exception {
        site = new Site(root, Story.Setup.ONE_PERSON);
        node = site.client(site.node);
    }

    @AfterEach
    void stop() throws IOException {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void aNodeUnsealsUntilItsPcrIsExtended() throws IOException {
        byte[] sealed = site.seal("zone=eu and version>=7");
        assertThat(Site.unseal(node, sealed)).isEqualTo(Site.SECRET);
        assertThat(site.log).containsExactly("The node web1 got a key for hardened, version=7, zone=eu.");
        assertRefused(NO_ACCESS, () -> Site.unseal(node, site.seal("zone=eu and version>=8")))
                .endsWith("unmet: version>=8.");

        site.node.chip().extend(Site.BOOT_PCR, 2);
        assertRefused(NO_ACCESS, () -> Site.unseal(node, sealed)).contains("match no certified software");

        site.node.chip().reboot();
        site.node.chip().extend(Site.BOOT_PCR, 1);
        NodeClient small = new NodeClient(
                site.link,
                site.node.tpm(),
                site.story.person("small", EngineKind.JVM).workspace.engine());
        assertThat(Site.unseal(small, sealed)).isEqualTo(Site.SECRET);
    }

    @Test
    void anUnknownTpmIsRefusedThoughItsSoftwareIsCertified() throws IOException {
        assertThat(site.host.machine().pcrs()).isEqualTo(site.node.machine().pcrs());
        assertRefused(NO_ACCESS, site.client(site.host)::attest).contains("This TPM is unknown");

        KeyRequest own = request(site.host, freshKeys());
        KeyRequest borrowed = new KeyRequest(own.quote(), site.node.machine().key(), own.wish());
        assertRefused(NO_ACCESS, () -> send(borrowed)).contains("the certified key did not sign it");
    }

    @Test
    void aQuoteIsGoodOnceAndForItsOwnRequestAlone() throws IOException {
        KeyRequest used = request(site.node, freshKeys());
        Id epoch = send(used).epoch().id();
        assertRefused(NO_ACCESS, () -> send(used)).contains("nonce is used");

        Id nonce =
                site.link.post(Routes.CHALLENGE, new byte[0], Challenge::read).nonce();
        assertRefused(NO_ACCESS, () -> send(with(used, nonce, used.wish().recipient(), null)))
                .contains("another request");
        KeyRequest second = request(site.node, freshKeys());
        assertRefused(NO_ACCESS, () -> send(with(second, second.wish().nonce(), freshKeys(), null)))
                .contains("another request");
        KeyRequest third = request(site.node, freshKeys());
        assertRefused(
                        NO_ACCESS,
                        () -> send(
                                with(third, third.wish().nonce(), third.wish().recipient(), epoch)))
                .contains("another request");
    }

    @Test
    void aNodeCannotClaimOtherValuesThanItsTpmHolds() throws IOException {
        Pcrs certified = site.node.machine().pcrs();
        site.node.chip().extend(Site.BOOT_PCR, 2);
        KeyRequest honest = request(site.node, freshKeys());
        TpmQuote lie = new TpmQuote(honest.quote().attest(), honest.quote().signature(), certified);

        assertRefused(NO_ACCESS, () -> send(new KeyRequest(lie, honest.key(), honest.wish())))
                .contains("other values");
    }

    @Test
    void keysAreCachedByAttributesAndEpoch() throws IOException {
        site.auditor().certifyNode("web2", site.host.machine().key(), Attributes.parse("zone=eu"));
        byte[] first = userKeyOf(site.node);
        assertThat(userKeyOf(site.host)).isEqualTo(first);

        site.story.administer().rotateAttributes();
        byte[] later = userKeyOf(site.node);
        assertThat(later).isNotEqualTo(first);

        site.auditor().certifySoftware("more", site.node.machine().pcrs(), Attributes.parse("audited, version=7"));
        assertThat(userKeyOf(site.node)).hasSizeGreaterThan(later.length);

        site.auditor().certifySoftware("clash", site.node.machine().pcrs(), Attributes.parse("version=8"));
        assertRefused(NO_ACCESS, node::attest).contains("two numbers");
    }

    @Test
    void aWithdrawalTakesEffectAtOnceAndOutdatesKeptKeys() throws IOException {
        site.auditor().certifyNode("web2", site.host.machine().key(), Attributes.parse("zone=eu"));
        byte[] before = site.seal("zone=eu");
        try (NodeKey kept = node.attest()) {
            assertThat(site.auditor().withdraw(List.of("web1")).keys()).isEqualTo(Machines.Keys.OUTDATED);
            byte[] after = site.seal("zone=eu");
            assertRefused(NO_ACCESS, () -> Site.unseal(node, before)).contains("withdrawn");

            AttributeEpoch present = site.customer().attest().epoch();
            assertRefused(
                    DAMAGED,
                    () -> SealedStream.read(new ByteArrayInputStream(after))
                            .unseal(
                                    site.engine,
                                    present,
                                    kept.key(),
                                    kept.attributes(),
                                    OutputStream.nullOutputStream()));
            assertThat(Site.unseal(site.client(site.host), before)).isEqualTo(Site.SECRET);
            assertThat(Site.unseal(site.client(site.host), after)).isEqualTo(Site.SECRET);
        }
        site.auditor().withdraw(List.of("image-7"));
        assertRefused(NO_ACCESS, site.client(site.host)::attest).contains("No software is certified");
    }

    @Test
    void storageCannotTakeAWithdrawalBack() throws IOException {
        Path register = site.story.team.resolve("machines");
        site.story.withhold(register, () -> site.auditor().withdraw(List.of("web1")));

        assertRefused(SYNCING, node::attest).doesNotContain(site.story.root.toString());
        assertRefused(SYNCING, site.customer()::attest);
        assertThat(site.log).singleElement().asString().contains("behind what this profile has already seen");
    }

    @Test
    void aSecondMonitorIsMadeByReplicationAndUsesNoEpochWithoutItsWithdrawal() throws IOException {
        TeamView second = site.story.ada.workspace.teams().select(null);
        assertRefused(NO_ACCESS, () -> site.serve(second, null)).contains("does not administer");
        Code code = second.replicating().request(null).code();
        site.story.view().replicating().approve(code, Expectations.usual(true));
        second.replicating().accept();
        Site.Host host = site.boot("second");
        site.auditor().certifyMonitor("second", host.machine(), Duration.ofDays(1));
        MonitorLink link = site.serve(second, host.tpm());
        NodeClient there = new NodeClient(link, site.node.tpm(), site.engine);

        assertThat(Site.unseal(there, site.seal("hardened"))).isEqualTo(Site.SECRET);
        AttestedMonitor attested = new Customer(site.stranger, link, true).attest();
        assertThat(attested.certificate().name()).isEqualTo("second");
        assertThat(attested.epoch().publicKey())
                .isEqualTo(site.customer().attest().epoch().publicKey());
        KeyRequest forTheFirst = request(site.node, freshKeys());
        assertRefused(NO_ACCESS, () -> link.post(Routes.KEY, forTheFirst.bytes(), KeyReply::read))
                .contains("not mine");

        Story.Step arrival = site.story.withhold(
                site.story.team.resolve("machines"), () -> site.auditor().withdraw(List.of("web1")));
        assertRefused(SYNCING, there::attest);
        second.administer().rotateAttributes();
        assertRefused(SYNCING, there::attest);
        assertRefused(SYNCING, second.machines()::list).contains("has not arrived whole");
        arrival.run();
        assertRefused(NO_ACCESS, there::attest).contains("withdrawn");
    }

    @Test
    void badRequestsAreRefusedAndTheMonitorGoesOn() throws IOException {
        byte[] good = request(site.node, freshKeys()).bytes();
        for (byte[] body : List.of(new byte[0], new byte[100], Arrays.copyOf(good, good.length - 1))) {
            assertRefused(INVALID_INPUT, () -> site.link.post(Routes.KEY, body, KeyReply::read));
            assertRefused(INVALID_INPUT, () -> site.link.post(Routes.PROOF, body, MonitorProof::read));
        }
        assertRefused(INVALID_INPUT, () -> site.link.post(Routes.KEY, new byte[2049], KeyReply::read))
                .contains("at most 2048 bytes");
        assertRefused(UNSUPPORTED, () -> site.link.post("/v2/key", good, KeyReply::read));
        assertRefused(INVALID_INPUT, () -> send(request(site.node, new PublicKeys(new byte[PublicKeys.BYTES]))))
                .contains("Nothing can be sealed");

        assertThat(site.link.post(Routes.KEY, good, KeyReply::read).attributes())
                .hasToString("hardened, version=7, zone=eu");
    }

    private byte[] userKeyOf(Site.Host host) throws IOException {
        try (NodeKey held = site.client(host).attest()) {
            return held.key().sealed();
        }
    }

    private PublicKeys freshKeys() {
        try (Key key = site.engine.generate()) {
            return site.engine.publicKeys(key);
        }
    }

    private KeyRequest request(Site.Host host, PublicKeys recipient) throws IOException {
        Challenge challenge = site.link.post(Routes.CHALLENGE, new byte[0], Challenge::read);
        KeyRequest.Wish wish = new KeyRequest.Wish(challenge.nonce(), recipient, null);
        TpmQuote quote = host.tpm().quote(challenge.selection(), wish.qualifyingData(challenge.team()));
        return new KeyRequest(quote, host.machine().key(), wish);
    }

    private static KeyRequest with(KeyRequest request, Id nonce, PublicKeys recipient, Id epoch) {
        return new KeyRequest(request.quote(), request.key(), new KeyRequest.Wish(nonce, recipient, epoch));
    }

    private KeyReply send(KeyRequest request) throws IOException {
        return site.link.post(Routes.KEY, request.bytes(), KeyReply::read);
    }
}
