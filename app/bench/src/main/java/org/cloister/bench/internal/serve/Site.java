package org.cloister.bench.internal.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Certificates;
import org.cloister.vault.internal.usecase.CredentialFile;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults;
import org.cloister.vault.internal.usecase.acl.Grantee;

/** A team with a server's certificate and one user's, and the vaults that its staff may write to. */
final class Site {
    static final String HOST = "127.0.0.1";

    private static final String STAFF = "staff";
    private static final Duration LIFE = Duration.ofDays(7);

    private final Lab lab;
    private final TeamView team;
    private final Path keys;
    private final Address user;
    private final Credential credential;

    Site(Lab lab) throws IOException {
        this.lab = lab;
        team = lab.workspace().teams().create(lab.newPath("team"), "Bench", null, true);
        keys = Files.createDirectory(lab.newPath("keys"));
        user = person(0);
        team.administer().createGroup(STAFF, List.of(user));
        Certificates certificates = team.certificates();
        certificates.issueToServer(List.of(HOST), LIFE, new CredentialFile(serverFile(), lab::password));
        credential = certificates.issueToClient(user, LIFE, new CredentialFile(clientFile(), lab::password));
        Files.writeString(authorityFile(), certificates.authorityPem());
    }

    TeamView team() {
        return team;
    }

    Address user() {
        return user;
    }

    /** The user's. */
    Credential credential() {
        return credential;
    }

    Path clientFile() {
        return keys.resolve("client.pem");
    }

    Path serverFile() {
        return keys.resolve("server.pem");
    }

    Path authorityFile() {
        return keys.resolve("authority.pem");
    }

    /** Adds more people to the staff. */
    List<Credential> admit(int count) throws IOException {
        List<Address> people = new ArrayList<>();
        List<Credential> credentials = new ArrayList<>();
        while (people.size() < count) {
            people.add(person(1 + people.size()));
            credentials.add(team.certificates().issueToClient(people.getLast(), LIFE));
        }
        team.administer().addToGroup(STAFF, people);
        return credentials;
    }

    /** An {@code sgx} vault that grants nothing. */
    Path newClosedVault() throws IOException {
        Path folder = lab.newPath("vault");
        lab.workspace().vaults().create(folder, VaultMode.SGX, VaultCipher.SIV_GCM, lab::password);
        return folder;
    }

    Path newVault(Subject subject) throws IOException {
        Path folder = newClosedVault();
        try (OpenVault vault = open(folder)) {
            vault.accessControl(team).setRights("/", Map.of(Grantee.group(STAFF), Right.WRITE));
        }
        if (subject == Subject.PROTECTED) {
            protect(folder);
        }
        return folder;
    }

    void protect(Path vault) throws IOException {
        try (Password password = lab.password()) {
            lab.workspace().protecting().protect(vault, password, null, null);
        }
    }

    OpenVault open(Path vault) throws IOException {
        try (Password password = lab.password()) {
            return lab.workspace().vaults().open(vault, password, null, Vaults.Intent.WRITE);
        }
    }

    Daemon serve(Path vault) throws IOException {
        return lab.serve(vault, team.folder(), serverFile());
    }

    private static Address person(int number) throws CloisterException {
        return Address.parse("user-" + number + "@example.org");
    }
}
