package org.cloister.vault.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.cloister.crypto.EngineKind.JVM;
import static org.cloister.crypto.EngineKind.SOFTWARE;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.VaultCipher.SIV_CTRMAC;
import static org.cloister.vault.internal.usecase.VaultCipher.SIV_GCM;
import static org.cloister.vault.internal.usecase.VaultMode.SGX;
import static org.cloister.vault.internal.usecase.VaultMode.V1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloister.crypto.Cryptors;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Engines;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.GroupKey;
import org.cloister.team.TeamMember;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Oversight;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.CredentialFile;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Trees;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.WindowPlacement;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.acl.Grantee;
import org.cloister.vault.internal.usecase.acl.Upload;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.EncryptingWritableByteChannel;

/** Makes the archive for a new format version, in the new file that it is given: one of everything that is stored. */
final class SampleMaker {
    /** The public area of an attestation key whose point is the generator of P-256. */
    private static final String ATTESTATION_KEY = "00580023000b00050072000000100018000b00030010"
            + "00206b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"
            + "00204fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5";

    private static final Expectation CONSENT = Expectations.usual(true);
    private static final Password.Source FORMER = () -> new Password("the former password".toCharArray());

    private final Samples samples;
    private final Workspace ada;
    private final Workspace ben;
    private final TeamView team;
    private final Administration admin;

    private SampleMaker(Samples samples) throws IOException {
        this.samples = samples;
        ada = samples.as("ada", SOFTWARE);
        ben = samples.as("ben", JVM);
        team = samples.as("admin", SOFTWARE).teams().create(samples.path("/team"), "Acme", null, true);
        admin = team.administer();
    }

    static void main(String[] args) throws IOException {
        try (Samples samples = new Samples()) {
            SampleMaker maker = new SampleMaker(samples);
            maker.enrolPeople();
            maker.makeVaults();
            maker.serve();
            maker.sealAroundAWithdrawal();
            maker.certifyMachines();
            maker.removeBenInAFork();
            maker.ageTheLog();
            maker.backUpAndAskForTheAuthority();
            maker.foundTwoPersonTeam();
            maker.useTheLibraries();
            samples.pack(Files.newOutputStream(Path.of(args[0]), CREATE_NEW));
        }
    }

    private void enrolPeople() throws IOException {
        admin.createGroup("finance", addresses("ada", "ben", "cy"));
        admin.approve(List.of(
                join(team, ada, "ada"),
                join(team, ben, "ben"),
                join(team, samples.as("cy", JVM), "cy"),
                join(team, samples.as("dee", JVM), "dee"),
                join(team, samples.as("second", SOFTWARE), "second")));
        join(team, samples.as("waiting", JVM), "waiting");
        admin.reset(addresses("cy"));
        admin.approve(List.of(join(team, samples.as("cy", JVM), "cy")));
        admin.grant(address("ben"), Attributes.parse("audit,level=3"));
        admin.grant(address("dee"), Attributes.parse("audit,level=5,site=Z\u00fcrich"));
        admin.grant(address("dee"), Policy.parse("camera and floor <= 2"));
    }

    private void makeVaults() throws IOException {
        fill("v1", V1, SIV_GCM);
        fill("v1-ctrmac", V1, SIV_CTRMAC);
        fill("sgx", SGX, SIV_GCM);
        share(fill("converted", V1, SIV_GCM, FORMER), FORMER);
        Path rekeyed = share(fill("rekeyed", SGX, SIV_GCM, FORMER), FORMER);
        ada.rekeying().rekey(rekeyed, FORMER.get(), null, Samples::password, _ -> {});
        Path guarded = share(fill("protected", SGX, SIV_GCM), Samples::password);
        ada.protecting().protect(guarded, Samples.password(), null, null);
        try (OpenVault open = open(guarded)) {
            // Enough lines for the ledger to have a tree.
            Path many = Files.createDirectory(open.fileSystem().getPath("/many"));
            for (int i = 0; i < 150; i++) {
                Files.createFile(many.resolve(Integer.toString(i)));
            }
        }
        ada.sharing()
                .share(
                        fill("policy", SGX, SIV_GCM),
                        Samples.password(),
                        null,
                        Policy.parse("audit and level >= 3"),
                        Samples::password,
                        _ -> {});
        for (String name : List.of("v1", "sgx")) {
            try (RecoveryKey key = ada.recovery().keyOf(vault(name), Samples.password())) {
                key.saveTo(samples.path("/" + name + ".recovery"));
            }
        }
        ada.vaultList().add(vault("sgx"));
        ada.vaultList()
                .change(
                        vault("sgx"),
                        listed -> listed.withOutlet(ListedVault.Outlet.WEBDAV).withIdle(Duration.ofMinutes(5)));
        new WindowPlacement(-10, 20, 900, 600, true).save(ada.home());
    }

    private void serve() throws IOException {
        Path served = vault("served");
        ada.vaults().create(served, SGX, SIV_GCM, Samples::password);
        try (OpenVault open = open(served)) {
            AccessControl control = open.accessControl(team).deduplicating();
            control.setRights("/", Map.of(Grantee.group("finance"), Right.WRITE));
            for (String path : List.of("/one", "/two")) {
                try (Upload upload = control.as(address("cy")).write(path)) {
                    upload.write(ByteBuffer.wrap("stored once ".repeat(500).getBytes(UTF_8)));
                    upload.commit(null, _ -> {});
                }
            }
            control.setInheritance("/two", false);
            control.setRights("/two", Map.of(Grantee.person(address("dee")), Right.READ));
        }
        Duration year = Duration.ofDays(365);
        team.certificates().issueToServer(List.of("files.example.org"), year, pem("server"));
        team.certificates().issueToClient(address("cy"), year, pem("cy"));
        team.certificates().issueToClient(address("dee"), year, pem("dee"));
        team.certificates().revoke("dee@example.org");
    }

    private void sealAroundAWithdrawal() throws IOException {
        seal("earlier", Policy.parse("2 of (audit, level > 4, site = Z\u00fcrich)"));
        admin.ungrant(address("ben"), List.of(), false);
        seal("policy", Policy.parse("audit"));
        seal("attributes", Attributes.parse("camera,floor=2"));
    }

    private void certifyMachines() throws IOException {
        Machine machine = new Machine(
                AttestationKey.parse(HexFormat.of().parseHex(ATTESTATION_KEY)),
                Pcrs.parse(List.of("4=" + "ab".repeat(32))));
        Files.write(samples.path("/web1.machine"), machine.bytes());
        team.machines().certifyNode("web1", machine.key(), Attributes.parse("zone=eu"));
        team.machines().certifySoftware("image-6", machine.pcrs(), Attributes.parse("version=6"));
        team.machines().withdraw(List.of("image-6"));
        team.machines().certifySoftware("image-7", machine.pcrs(), Attributes.parse("version=7"));
        team.machines().certifyMonitor("main", machine, Duration.ofDays(90));
    }

    private void removeBenInAFork() throws IOException {
        team.attesting().attest(CONSENT);
        Workspace second = samples.as("second", SOFTWARE);
        Code request = second.teams().select(null).replicating().request(null).code();
        team.replicating().approve(request, CONSENT);
        second.teams().select(null).replicating().accept();
        ben.vaults().open(vault("converted"), null, null, Intent.READ).close();

        Path offline = samples.path("/offline");
        Trees.copyMissing(team.folder(), offline);
        second.teams().select(offline).administer().addToGroup("finance", addresses("eve"));
        admin.removeFromGroup("finance", addresses("ben"));
        Trees.copyMissing(offline, team.folder());
        second.teams().select(team.folder());
        Disk.deleteTree(offline);
        admin.merge();
        for (String name : List.of("v1", "v1-ctrmac", "sgx", "converted", "rekeyed", "protected", "policy")) {
            try (OpenVault open = open(vault(name))) {
                Files.writeString(open.fileSystem().getPath("/after"), "written after the removal");
            }
        }
    }

    /** Until it has rosters, several partitions, a tree with branches, parcels and archives. */
    private void ageTheLog() throws IOException {
        List<Address> crowd =
                IntStream.range(0, 900).mapToObj(i -> address("person" + i)).toList();
        admin.createGroup("everyone", crowd.subList(0, 800));
        admin.reset(crowd.subList(0, 800));
        for (Address person : crowd.subList(800, 900)) {
            admin.addToGroup("everyone", List.of(person));
        }
        samples.as("cy", JVM)
                .vaults()
                .open(vault("converted"), null, null, Intent.READ)
                .close();
    }

    private void backUpAndAskForTheAuthority() throws IOException {
        samples.as("admin", SOFTWARE).backups().backUp(team, samples.path("/acme.backup"), Samples::password);
        Code request = ada.teams().select(null).replicating().request("third").code();
        Files.writeString(samples.path("/replication.code"), request.toString());
    }

    /** With an approval that has not been issued. */
    private void foundTwoPersonTeam() throws IOException {
        Workspace auditor = samples.as("auditor", JVM);
        Oversight oversight = new Oversight(auditor.teams().auditorKey(), true);
        TeamView pair =
                samples.as("pair", SOFTWARE).teams().create(samples.path("/pair"), "Pair", null, oversight, true);
        auditor.teams().audit(pair.folder(), pair.code()).admit().createGroup("board", addresses("ada"));
    }

    private void useTheLibraries() throws IOException {
        try (Engine engine = Engines.open(SOFTWARE)) {
            TeamMember member = samples.program(engine)
                    .allowingUnprotected()
                    .join(team.folder(), team.code().toString(), "ada@example.org");
            admin.approve(List.of(new Applicant(address("ada"), Code.parse(member.deviceCode()))));
            GroupKey key = member.currentKey("finance");
            Files.writeString(samples.path("/program.epoch"), key.epoch());
            try (WritableByteChannel out = new EncryptingWritableByteChannel(
                    Files.newByteChannel(samples.path("/program.file"), CREATE_NEW, WRITE),
                    Cryptors.sgx(engine, key.key(), new Masterkey(new byte[64])))) {
                out.write(ByteBuffer.wrap("written by a program".getBytes(UTF_8)));
            }
        }
    }

    private Path fill(String name, VaultMode mode, VaultCipher cipher) throws IOException {
        return fill(name, mode, cipher, Samples::password);
    }

    private Path fill(String name, VaultMode mode, VaultCipher cipher, Password.Source password) throws IOException {
        ada.vaults().create(vault(name), mode, cipher, password);
        try (OpenVault open = ada.vaults().open(vault(name), password.get(), null, Intent.WRITE)) {
            FileSystem files = open.fileSystem();
            Files.createDirectories(files.getPath("/docs/empty"));
            Files.writeString(files.getPath("/docs/two chunks"), "0123456789".repeat(3300));
            Files.writeString(files.getPath("/docs/" + "long".repeat(50)), "a long name");
            Files.writeString(files.getPath("/docs/nothing"), "");
            Files.writeString(files.getPath("/caf\u00e9"), "from 2001");
            Files.setLastModifiedTime(
                    files.getPath("/caf\u00e9"), FileTime.from(Instant.parse("2001-02-03T04:05:06Z")));
            Files.createSymbolicLink(files.getPath("/link"), files.getPath("docs/two chunks"));
        }
        return vault(name);
    }

    private Path share(Path vault, Password.Source password) throws IOException {
        ada.sharing().share(vault, password.get(), null, "finance", Samples::password, _ -> {});
        return vault;
    }

    private void seal(String name, Terms terms) throws IOException {
        try (OutputStream out = Files.newOutputStream(samples.path("/" + name + ".sealed"))) {
            byte[] data = name.repeat(name.equals("policy") ? 6_000 : 1).getBytes(UTF_8);
            ada.sealing().seal((Path) null, terms, new ByteArrayInputStream(data), out);
        }
    }

    private OpenVault open(Path vault) throws IOException {
        return ada.vaults().open(vault, Samples.password(), null, Intent.WRITE);
    }

    private CredentialFile pem(String name) throws IOException {
        return new CredentialFile(samples.path("/" + name + ".pem"), Samples::password);
    }

    private Path vault(String name) {
        return samples.path("/vaults/" + name);
    }

    private static Applicant join(TeamView team, Workspace profile, String name) throws IOException {
        TeamView joined = profile.teams().join(team.folder(), address(name), team.code(), true);
        return new Applicant(address(name), joined.status().device().code());
    }

    private static Address address(String name) {
        return addresses(name).getFirst();
    }
}
