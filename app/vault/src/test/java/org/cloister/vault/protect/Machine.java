package org.cloister.vault.protect;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Refusals;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.Workspaces;

/** One profile with its own copy of a vault. Each act has a workspace of its own, as a command has. */
record Machine(Path home, Path vault) {
    static final String PASSWORD = "the owner's password";

    interface Use<T> {
        void of(T subject) throws IOException;
    }

    static Machine in(Path folder) throws IOException {
        Files.createDirectories(folder);
        return new Machine(folder.resolve("profile"), folder.resolve("vault"));
    }

    static Password password() {
        return new Password(PASSWORD.toCharArray());
    }

    Machine create() throws IOException {
        act(workspace -> workspace.vaults().create(vault, VaultMode.SGX, VaultCipher.SIV_GCM, Machine::password));
        return this;
    }

    Machine protect() throws IOException {
        act(workspace -> workspace.protecting().protect(vault, password(), null, null));
        return this;
    }

    /** Gives the questions that it asks. */
    List<String> protect(String tpm) throws IOException {
        return act(workspace -> workspace.protecting().protect(vault, password(), null, tpm));
    }

    void reset() throws IOException {
        act(workspace -> workspace.protecting().reset(vault, password(), null, null));
    }

    void open(Use<FileSystem> use) throws IOException {
        act(workspace -> {
            try (OpenVault open = workspace.vaults().open(vault, password(), null, Intent.WRITE_WHEN_POSSIBLE)) {
                use.of(open.fileSystem());
            }
        });
    }

    void write(String path, String text) throws IOException {
        open(files -> Files.writeString(files.getPath(path), text));
    }

    String read(String path) throws IOException {
        StringBuilder text = new StringBuilder();
        open(files -> text.append(Files.readString(files.getPath(path))));
        return text.toString();
    }

    /** The ciphertext of a file or link. */
    Path stored(String path) throws IOException {
        List<Path> found = new ArrayList<>();
        open(files -> found.add(((VaultFileSystem) files)
                .entry(files.getPath(path))
                .attributes()
                .fileKey()));
        return found.getFirst();
    }

    List<Finding> check() throws IOException {
        List<Finding> findings = new ArrayList<>();
        act(workspace -> findings.addAll(
                workspace.checking().check(vault, password(), null).findings()));
        return findings;
    }

    void repair() throws IOException {
        act(workspace -> workspace.checking().repair(vault, password(), null));
    }

    /** Says yes to each question, and gives them. */
    List<String> act(Use<Workspace> use) throws IOException {
        List<String> questions = new ArrayList<>();
        User user = new User() {
            @Override
            public Password profilePassword(boolean isNew) {
                return password();
            }

            @Override
            public void confirm(String question) {
                questions.add(question);
            }

            @Override
            public void notice(String message) {}
        };
        try (Workspace workspace = Workspaces.quick(home, TestEngines.USUAL, user)) {
            use.of(workspace);
        }
        return questions;
    }

    /** Makes one folder a plain copy of another. */
    static Path mirror(Path from, Path to) throws IOException {
        Disk.deleteTree(to);
        return overlay(from, to);
    }

    static Path overlay(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path child : Disk.children(from)) {
            if (Files.isDirectory(child)) {
                overlay(child, to.resolve(child.getFileName()));
            } else {
                Files.copy(child, to.resolve(child.getFileName()), REPLACE_EXISTING);
            }
        }
        return to;
    }

    static void assertRefused(Reason reason, String words, ThrowingCallable call) {
        Refusals.assertRefused(reason, call).contains(words);
    }
}
