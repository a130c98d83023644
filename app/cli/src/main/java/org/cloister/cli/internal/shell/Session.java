package org.cloister.cli.internal.shell;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.Admission;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** What a running command works with: the profile's use cases, set up by the options that apply everywhere. */
public final class Session implements AutoCloseable {
    public interface Reader<T> {
        T read(InputStream in, String nameForMessages) throws IOException;
    }

    private final Host host;
    private final GlobalOptions options;
    private final Output output;
    private final PasswordFiles passwordFiles;
    private final Dialogue dialogue;
    private final @Nullable EngineKind engine;
    private final Workspace workspace;

    public Session(Host host, ParseResult parsed, Output output) throws CloisterException {
        this.host = host;
        this.options = (GlobalOptions) parsed.commandSpec().userObject();
        this.output = output;
        this.passwordFiles = new PasswordFiles(host, parsed);
        this.dialogue = new Dialogue(host.terminal(), passwordFiles, output, options.yes);
        this.engine = options.engine != null
                ? Converters.choiceOrAuto("--engine", options.engine, EngineKind.class)
                : Converters.choiceOrAuto(
                        "CLOISTER_ENGINE", host.variable("CLOISTER_ENGINE").orElse(Converters.AUTO), EngineKind.class);
        this.workspace =
                new Workspace(Workspace.defaultHome(host.environment()), engine, dialogue, InstantSource.system());
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Null for the best one here. */
    public @Nullable EngineKind wantedEngine() {
        return engine;
    }

    public Mounts mounts() {
        return new Mounts(workspace.home());
    }

    public Dialogue dialogue() {
        return dialogue;
    }

    public Output output() {
        return output;
    }

    public Terminal terminal() {
        return host.terminal();
    }

    public @Nullable Path teamFolder() {
        return options.team;
    }

    public TeamView team() throws IOException {
        return workspace.teams().select(options.team);
    }

    public Administration administration() throws IOException {
        output.status().show("Updating the team");
        return team().administer();
    }

    public Admission admission() throws IOException {
        output.status().show("Updating the team");
        return team().admit();
    }

    /** Reads the file of {@code --from}, which may be standard input. */
    public <T> T readFrom(Path file, Reader<T> reader) throws IOException {
        if (file.toString().equals("-")) {
            InputStream in = input("--from");
            return Blocking.call(() -> reader.read(in, "Standard input"));
        } else if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw CloisterException.invalidInput(
                    file + (Files.exists(file) ? " cannot be read as a file." : " does not exist.") + " Check --from.");
        }
        return Blocking.call(() -> {
            try (InputStream in = Files.newInputStream(file)) {
                return reader.read(in, file.toString());
            }
        });
    }

    /** Standard input, for something other than a password. */
    public InputStream input(String option) throws CloisterException {
        List<Secret> rivals = passwordFiles.onStandardInput();
        if (!rivals.isEmpty()) {
            throw CloisterException.invalidInput(option + " and " + rivals.getFirst().option
                    + " cannot both read standard input. Give one of them a file.");
        }
        return host.in();
    }

    /** The password of a vault, asked for only once there is known to be a vault. The caller closes it. */
    public Password ownerPassword(Path vault) throws IOException {
        workspace.vaults().info(vault);
        return dialogue.password(Secret.VAULT);
    }

    /** Opens a vault as its owner, given its password, and otherwise as the profile's member. */
    public OpenVault open(Path vault, Intent intent) throws IOException {
        try (Password password = actsAsOwner(vault) ? ownerPassword(vault) : null) {
            return workspace.vaults().open(vault, password, options.team, intent);
        }
    }

    public boolean actsAsOwner(Path vault) throws IOException {
        return options.owner
                || passwordFiles.has(Secret.VAULT)
                || (!workspace.vaults().isSharedWithProfile(vault) && dialogue.canAsk());
    }

    /** The password that {@link #open} would ask for, or null, even if damage or lag hides what kind of vault it is. */
    public @Nullable Password passwordToCheck(Path vault) throws IOException {
        boolean asOwner = options.owner || passwordFiles.has(Secret.VAULT);
        try {
            asOwner |= !workspace.vaults().isSharedWithProfile(vault) && dialogue.canAsk();
        } catch (CloisterException e) {
            asOwner |= Finding.of(vault, e).kind() == Finding.Kind.DAMAGED && dialogue.canAsk();
        }
        return asOwner ? dialogue.password(Secret.VAULT) : null;
    }

    @Override
    public void close() {
        passwordFiles.close();
        workspace.close();
    }
}
