package org.cloister.vault.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.EngineKind;
import org.cloister.team.internal.model.Replication;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Trees;
import org.cloister.vault.internal.usecase.User;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.Workspaces;
import org.cloister.vault.sweep.TappedFileSystem.Tap;

/** A vault, a team and some profiles on one tapped disk. Each act has a workspace of its own, as a command has. */
final class World {
    static final String OLD = "the old password";
    static final String NEW = "the new password";
    static final Tap UNTAPPED = (_, _) -> {};

    /** A vault's locks go by its path, and are shared with every other test run on this machine. */
    private static final String VAULT = "/vault-" + ProcessHandle.current().pid();

    interface Act {
        void by(Workspace workspace) throws IOException;
    }

    interface Survey {
        List<String> of(Workspace owner, OpenVault vault) throws IOException;
    }

    /** Past the tap. */
    final Path root;

    final Path vault;
    final Path team;
    Tap tap = UNTAPPED;

    /** What else counts as the vault's state. */
    Survey survey = (_, _) -> List.of();

    private final FileSystem tapped;

    World() {
        FileSystem memory = Jimfs.newFileSystem(Configuration.unix().toBuilder()
                .setAttributeViews("basic", "owner", "posix", "unix")
                .setWorkingDirectory("/")
                .build());
        tapped = new TappedFileSystem(memory, (change, path) -> tap.before(change, path));
        root = memory.getPath("/");
        vault = tapped.getPath(VAULT);
        team = tapped.getPath("/team");
    }

    static Password password(String text) {
        return new Password(text.toCharArray());
    }

    void as(String name, Act act) throws IOException {
        as(name, OLD, act);
    }

    /** What the vault's owner, Ada, finds. Anything that is damaged or missing is thrown. */
    List<String> vaultState() throws IOException {
        List<String> state = new ArrayList<>();
        as("ada", ada -> {
            for (String password : List.of(OLD, NEW)) {
                try (OpenVault open = ada.vaults().open(vault, password(password), null, Intent.READ)) {
                    VaultInfo info = ada.vaults().info(vault);
                    state.add(password + " opens " + info.mode() + " " + info.format() + " " + info.cipher());
                    if (info.isProtected()) {
                        state.add("protected");
                    }
                    info.shares().forEach(share -> state.add("shared with " + share.name()));
                    Trees.describe(open).forEach(line -> state.add(line.replaceFirst(" \\S+Z ", " ")));
                    state.addAll(survey.of(ada, open));
                } catch (IOException e) {
                    if (!isRefusal(e, Reason.WRONG_PASSWORD) && !e.getMessage().contains("`cloister create`")) {
                        throw e;
                    }
                }
            }
        });
        return state;
    }

    /** The same, and what each profile finds of itself and the team. */
    List<String> state() throws IOException {
        List<String> state = vaultState();
        for (String name : profiles()) {
            as(name, workspace -> describeTeam(name, workspace, state));
            for (String password : List.of(OLD, NEW)) {
                as(name, password, workspace -> {
                    if (Workspaces.opensProfile(workspace)) {
                        state.add(password + " is that of " + name);
                    }
                });
            }
        }
        return state;
    }

    /** The owner writes, and so does each of these members. They all then read all of it. */
    void everyoneWrites(List<String> state, List<String> members) throws IOException {
        for (String password : List.of(OLD, NEW)) {
            if (state.stream().anyMatch(line -> line.startsWith(password + " opens"))) {
                for (String member : members) {
                    as(member, workspace -> write(workspace, null, member));
                }
                as("ada", ada -> write(ada, password(password), "owner"));
                for (String member : members) {
                    as(member, workspace -> {
                        try (OpenVault open = workspace.vaults().open(vault, null, null, Intent.READ)) {
                            assertThat(Trees.describe(open)).anyMatch(line -> line.startsWith("/by-owner"));
                        }
                    });
                }
            }
        }
    }

    /**
     * The kinds and numbers of stored files, in which leftovers show.
     *
     * @param crashed whether to pass over what nobody can tell from another writer's work in progress: temporary files,
     *     and content folders and holders with nothing in them
     */
    List<String> shape(boolean crashed) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(path -> Files.isRegularFile(path) || path.getNameCount() == 2 || !crashed)
                    .map(path -> path.toString().replace(VAULT, "/vault"))
                    .filter(path -> path.contains(".tmp")
                            ? !crashed
                            : path.matches("/(vault/|team/requests/|team/approvals/(?!rosters)).*"))
                    .filter(path -> !path.matches(
                            "/vault/(d/..|keyring/(list|epoch)-.*|retired-keys/.*|protection(/\\w+)*(/root-\\w+)?)"))
                    .filter(path -> !(crashed && path.matches(".*/(dirid.c9r|name.c9s)")))
                    .map(path -> path.replaceAll("/../[A-Z2-7]{30}|[\\w=-]{20,}(?=\\.c9)|[0-9a-f]{64}", "*"))
                    .sorted()
                    .toList();
        }
    }

    private void write(Workspace workspace, Password password, String name) throws IOException {
        try (OpenVault open = workspace.vaults().open(vault, password, null, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/by-" + name), name);
        }
    }

    private void describeTeam(String name, Workspace workspace, List<String> state) throws IOException {
        TeamView view;
        try {
            view = workspace.teams().select(null);
        } catch (CloisterException e) {
            if (isRefusal(e, Reason.DAMAGED) || isRefusal(e, Reason.SYNCING)) {
                throw e;
            }
            return;
        }
        TeamStatus status = view.status();
        if (status.obstacle() != null) {
            assertThat(status.obstacle()).contains("two places at once");
            state.add(name + " sees a fork");
            return;
        }
        state.add(name + " knows the team");
        if (status.device() != null) {
            state.add(name + " is " + status.device().standing());
        }
        if (status.certificate() != null) {
            state.add(name + " sees a certificate");
        }
        status.survival().risks().forEach(risk -> state.add(name + " alone holds " + risk));
        for (Replication replication : status.replications()) {
            EnumSet.range(Replication.Stage.REQUESTED, replication.stage())
                    .forEach(stage -> state.add(name + " sees a replication " + stage));
        }
        if (status.administers()) {
            state.add("enrolled: " + view.members());
            state.add("requests: " + view.requests().size());
            assertThat(view.approvals().unread()).isEmpty();
            view.approvals()
                    .good()
                    .forEach(change -> state.add("approved: " + change.action() + " " + change.people()));
            for (TeamView.GroupSummary group : view.groups()) {
                state.add("group " + group.name());
                view.membersOf(group.name()).forEach(member -> state.add(group.name() + ": " + member));
            }
        }
    }

    private List<String> profiles() throws IOException {
        Path profiles = root.resolve("profiles");
        return Files.exists(profiles)
                ? Disk.children(profiles).stream().map(Disk::nameOf).toList()
                : List.of();
    }

    private static boolean isRefusal(IOException failure, Reason reason) {
        return failure instanceof CloisterException refusal && refusal.reason() == reason;
    }

    static User user(String profilePassword) {
        return new User() {
            @Override
            public Password profilePassword(boolean isNew) {
                return password(profilePassword);
            }

            @Override
            public void confirm(String question) {}

            @Override
            public void notice(String message) {}
        };
    }

    void as(String name, String profilePassword, Act act) throws IOException {
        try (Workspace workspace =
                Workspaces.quick(tapped.getPath("/profiles", name), EngineKind.SOFTWARE, user(profilePassword))) {
            act.by(workspace);
        }
    }
}
