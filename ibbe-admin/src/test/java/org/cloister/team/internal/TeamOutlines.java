package org.cloister.team.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.certificates.TlsIssuer;
import org.cloister.team.internal.change.Auditor;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.machine.Registrar;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.trust.Certifier;
import org.cloister.team.internal.trust.Keeper;
import org.cloister.team.internal.trust.Receiver;

/** Real teams as {@link Outline}s, in which a fuzzer holds the keys of both the enclave and the auditor. */
final class TeamOutlines {
    private static final Instant NOW = TestTeam.CLOCK.instant();
    private static final Duration DAY = Duration.ofDays(1);

    private TeamOutlines() {}

    /** A team's records, each after those that it names, and what to put for the values that come from its real keys. */
    record Story(List<byte[]> records, Map<Id, Id> replaced) {
        byte[] outline() {
            return Outline.of(records, replaced);
        }

        /** For each kind, the charter and the last record of that kind. */
        List<byte[]> oneOfEachKind() {
            Map<Byte, byte[]> last = new TreeMap<>();
            records.stream().skip(1).forEach(record -> last.put(record[Forgeries.KIND_AT], record));
            return last.values().stream()
                    .map(record -> Outline.of(List.of(records.getFirst(), record), replaced))
                    .toList();
        }
    }

    /** Two administrators change a group at once, and merge. */
    static Story groups(Path root, Engine engine) throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("ops", TestTeam.addresses("ada", "ben"));
        TestTeam.Twin twin = team.twin();
        twin.admin().add("ops", TestTeam.addresses("cy"));
        team.admin.remove("ops", TestTeam.addresses("ben"));
        for (Map.Entry<Path, byte[]> file :
                Folders.read(twin.known().folder().path()).entrySet()) {
            Folders.put(team.known.folder().path().resolve(file.getKey()), file.getValue());
        }
        team.admin.merge(_ -> {});
        return storyOf(team);
    }

    static Story grants(Path root, Engine engine) throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.enrol("ada", engine);
        team.admin.grant(TestTeam.address("ada"), Attributes.parse("a, b"), team.auditorKey);
        team.admin.ungrant(TestTeam.address("ada"), List.of("b"), false);
        team.admin.reset(TestTeam.addresses("ada"));
        return storyOf(team);
    }

    /** What an auditor leaves beside the log. */
    static Story audited(Path root, Engine engine) throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("ops", TestTeam.addresses("ada"));
        Auditor auditor = new Auditor(team.known, engine, team.auditorKey, TestTeam.CLOCK);
        auditor.sync("ops", TestTeam.addresses("ben"), _ -> {});
        auditor.grant(TestTeam.address("ada"), Policy.parse("a or b"));
        TestTeam.Profile cy = team.join("cy", engine);
        auditor.approve(List.of(new Applicant(cy.address(), cy.request())));

        TlsIssuer issuer = new TlsIssuer(team.known, engine, team.auditorKey, NOW);
        issuer.revoke(issuer.toServer(List.of("a.test"), DAY, _ -> {}).serial());
        Registrar registrar = new Registrar(team.known, engine, team.auditorKey, NOW);
        registrar.certify(new Certified.Node("node", TestTpm.machine().key(), Attributes.parse("a")));
        registrar.certify(new Certified.Software("os", TestTpm.PCRS, Attributes.parse("b")));

        Evidence evidence = new Keeper(team.known, engine, team.profileKey, TestTeam.CLOCK).attest();
        KnownTeam second = KnownTeam.at(
                root.resolve("second"),
                team.known.charter(),
                team.known.folder().path());
        Code code = new Receiver(second.pin(), engine, engine.generate(), TestTeam.CLOCK)
                .request("second")
                .code();
        Certifier.Intel intel = new Certifier.Intel(QuoteVerifier.intel(), null);
        Certifier certifier = new Certifier(team.known, engine, team.auditorKey, Expectations.usual(true), intel, NOW);
        certifier.certify(evidence);
        certifier.permit(code);
        return storyOf(
                team,
                Id.of(cy.unlock().sign(new Draft(Kind.REQUEST), team.known.id()).signer()));
    }

    private static Story storyOf(TestTeam team, Id... devices) throws IOException {
        Charter charter = team.known.charter();
        Map<Id, Id> replaced = new HashMap<>();
        replaced.put(Id.of(charter.key().signer()), Outline.signingKey(0));
        replaced.put(Id.of(charter.auditorKey().bytes()), Outline.signingKey(1));
        Stream.of(devices).forEach(device -> replaced.put(device, Outline.signingKey(2)));
        Id renamed = Id.hash(Outline.record(Outline.of(List.of(charter.record().bytes()), replaced)));
        for (Address address : TestTeam.addresses("ada", "ben", "cy")) {
            replaced.put(Identity.positionOf(charter.team(), address), Identity.positionOf(renamed, address));
        }
        Map<Id, byte[]> left = new TreeMap<>();
        Folders.read(team.known.folder().path()).values().forEach(record -> left.put(Id.hash(record), record));
        left.remove(charter.powers()); // It would be nine tenths of the input.
        List<byte[]> records = new ArrayList<>(List.of(left.remove(charter.team())));
        while (!left.isEmpty()) {
            records.add(left.remove(left.keySet().stream()
                    .filter(id -> left.keySet().stream().noneMatch(other -> names(left.get(id), other)))
                    .min(Comparator.comparing(id -> left.get(id).length))
                    .orElseThrow()));
        }
        return new Story(records, replaced);
    }

    private static boolean names(byte[] record, Id id) {
        return new String(record, ISO_8859_1).contains(new String(id.bytes(), ISO_8859_1));
    }
}
