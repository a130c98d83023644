package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Oversight;
import org.cloister.vault.internal.usecase.Vaults.Intent;

/** A real team, the group finance of Ada and Ben, and a vault of Ada's that she has shared with it. */
public final class Story implements AutoCloseable {
    public final Path root;
    public final Path team;
    public final Path vault;
    public final Person admin;
    /** The administrator, unless the team has a separate one. */
    public final Person auditor;

    public final Person ada;
    public final Person ben;

    private final List<Person> people = new ArrayList<>();

    /** Who approves what. */
    public enum Setup {
        ONE_PERSON,
        SEPARATE_AUDITOR,
        TWO_PERSON
    }

    public Story(Path root) throws IOException {
        this(root, Setup.ONE_PERSON);
    }

    public Story(Path root, Setup setup) throws IOException {
        this(root, setup, TestEngines.USUAL);
    }

    /** The administrator's engine must be {@code software} on an in-memory disk, from which no enclave can be loaded. */
    public Story(Path root, Setup setup, EngineKind administering) throws IOException {
        this.root = root;
        team = root.resolve("team");
        vault = root.resolve("vault");
        admin = person("admin", administering);
        if (setup == Setup.ONE_PERSON) {
            auditor = admin;
            admin.workspace.teams().create(team, "Acme", null, true);
        } else {
            auditor = person("auditor", EngineKind.JVM);
            Oversight oversight = new Oversight(auditor.workspace.teams().auditorKey(), setup == Setup.TWO_PERSON);
            Code code = admin.workspace
                    .teams()
                    .create(team, "Acme", null, oversight, true)
                    .code();
            auditor.workspace.teams().audit(team, code);
        }
        admit().createGroup("finance", addresses("ada", "ben"));
        ada = enrol("ada", TestEngines.USUAL);
        ben = enrol("ben", EngineKind.JVM);
        ada.workspace.vaults().create(vault, VaultMode.SGX, VaultCipher.SIV_GCM, Story::password);
        share("finance");
    }

    public static Password password() {
        return new Password("the vault's password".toCharArray());
    }

    public static List<Address> addresses(String... names) {
        return Arrays.stream(names)
                .map(name -> new Address(name + "@example.org"))
                .toList();
    }

    public Person person(String name, EngineKind engine) {
        Person person = new Person(root.resolve("profiles").resolve(name), engine);
        people.add(person);
        return person;
    }

    public Person enrol(String name, EngineKind engine) throws IOException {
        Person person = person(name, engine);
        enrol(person, name);
        return person;
    }

    public void enrol(Person person, String name) throws IOException {
        admit().approve(List.of(join(person, name)));
        if (admit().awaitsIssue()) {
            administer().issue();
        }
    }

    public Applicant join(Person person, String name) throws IOException {
        Address address = addresses(name).getFirst();
        TeamView joined = person.workspace.teams().join(team, address, view().code(), true);
        return new Applicant(address, joined.status().device().code());
    }

    public TeamView view() throws IOException {
        return admin.workspace.teams().select(null);
    }

    public Admission admit() throws IOException {
        return auditor.workspace.teams().select(null).admit();
    }

    public Administration administer() throws IOException {
        return admin.workspace.teams().select(null).administer();
    }

    public void share(String group) throws IOException {
        ada.workspace.sharing().share(vault, password(), null, group, Story::password, _ -> {});
    }

    public void sharePolicy(String policy) throws IOException {
        ada.workspace.sharing().share(vault, password(), null, Policy.parse(policy), Story::password, _ -> {});
    }

    public void grant(String name, String attributes) throws IOException {
        admit().grant(addresses(name).getFirst(), Attributes.parse(attributes));
    }

    public void unshare(String group) throws IOException {
        ada.workspace.sharing().unshare(vault, password(), null, group);
    }

    /** The files in the keyring whose names start so. */
    public List<Path> keyring(String prefix) throws IOException {
        return filesIn(vault.resolve("keyring")).stream()
                .filter(file -> file.getFileName().toString().startsWith(prefix))
                .toList();
    }

    public static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Something that makes files. */
    public interface Step {
        void run() throws IOException;
    }

    /** Runs a step, and holds back the files that it made in a folder, as slow sync would. The result delivers them. */
    public Step withhold(Path folder, Step step) throws IOException {
        List<Path> before = filesIn(folder);
        step.run();
        Path away = Files.createTempDirectory(root, "in-transit");
        List<Path> made = new ArrayList<>(filesIn(folder));
        made.removeAll(before);
        for (Path file : made) {
            Files.move(file, away.resolve(String.valueOf(made.indexOf(file))));
        }
        return () -> {
            for (Path file : made) {
                Files.move(away.resolve(String.valueOf(made.indexOf(file))), file);
            }
        };
    }

    @Override
    public void close() {
        people.forEach(person -> person.workspace.close());
    }

    /** A profile, and the person at it, who remembers what they were told. */
    public final class Person implements User {
        public final Workspace workspace;
        public final List<String> told = new ArrayList<>();
        public boolean agrees = true;
        public String profilePassword = "the profile's password";

        Person(Path home, EngineKind engine) {
            workspace = Workspaces.quick(home, engine, this);
        }

        public OpenVault open(Intent intent) throws IOException {
            return workspace.vaults().open(vault, null, null, intent);
        }

        public OpenVault openAsOwner(Intent intent) throws IOException {
            return workspace.vaults().open(vault, password(), null, intent);
        }

        public void write(String path, String text) throws IOException {
            try (OpenVault open = open(Intent.WRITE)) {
                Files.writeString(open.fileSystem().getPath(path), text);
            }
        }

        public String read(String path) throws IOException {
            try (OpenVault open = open(Intent.READ)) {
                return Files.readString(open.fileSystem().getPath(path));
            }
        }

        @Override
        public Password profilePassword(boolean isNew) {
            return new Password(profilePassword.toCharArray());
        }

        @Override
        public void confirm(String question) throws IOException {
            told.add(question);
            if (!agrees) {
                throw CloisterException.invalidInput("Declined.");
            }
        }

        @Override
        public void notice(String message) {
            told.add(message);
        }
    }
}
