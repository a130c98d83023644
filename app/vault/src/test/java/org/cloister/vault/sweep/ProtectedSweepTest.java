package org.cloister.vault.sweep;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.sweep.World.NEW;
import static org.cloister.vault.sweep.World.OLD;
import static org.cloister.vault.sweep.World.password;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The fault sweep with rollback protection on: no crash and no full disk may be taken for a rollback (R8). */
class ProtectedSweepTest {
    private static final String ONLY = System.getProperty("cloister.sweep.only", ".*");

    private interface Plan {
        Sweep make() throws IOException;
    }

    private interface Use {
        void of(OpenVault vault) throws IOException;
    }

    @TestFactory
    Stream<DynamicTest> protectedVault(@TempDir Path folder) throws IOException {
        Path source = Starts.fill(folder, "new");
        CopyOptions asNamed = new CopyOptions(true, false);
        Map<String, Plan> plans = new LinkedHashMap<>();
        plans.put("protect", () -> {
            World world = Starts.vault(VaultMode.SGX);
            return byAda(world, ada -> ada.protecting().protect(world.vault, password(OLD), null, null));
        });
        plans.put("reset", () -> {
            World world = protect(Starts.vault(VaultMode.SGX));
            return byAda(world, ada -> ada.protecting().reset(world.vault, password(OLD), null, null));
        });
        plans.put("put new", () -> inVault(open -> open.files().put(source.resolve("file"), "/new", asNamed, _ -> {})));
        plans.put(
                "put over", () -> inVault(open -> open.files().put(source.resolve("file"), "/file", asNamed, _ -> {})));
        plans.put(
                "put link",
                () -> inVault(open -> open.files().put(source.resolve("docs/link"), "/docs/link", asNamed, _ -> {})));
        plans.put(
                "mkdir",
                () -> inVault(open -> open.files().mkdir("/new", false)).doneAlready("already exists"));
        plans.put(
                "mv over",
                () -> inVault(open -> open.files().move("file", "docs/" + Starts.LONG))
                        .doneAlready("no such"));
        plans.put(
                "mv folder",
                () -> inVault(open -> open.files().move("docs", Starts.LONG)).doneAlready("no such"));
        plans.put(
                "rm",
                () -> inVault(open -> open.files().remove("/docs", true))
                        .doneAlready("no such")
                        .inSteps());
        plans.put(
                "mv out of a holder",
                () -> inVault(open -> open.files().move("docs/" + Starts.LONG, "file"))
                        .doneAlready("no such"));
        plans.put(
                "empty in place",
                () -> inVault(open -> Files.writeString(open.fileSystem().getPath("/file"), "")));
        plans.put(
                "cut in place",
                () -> inVault(open -> {
                    try (FileChannel file = FileChannel.open(open.fileSystem().getPath("/file"), WRITE)) {
                        file.truncate(32 * 1024);
                    }
                }));
        plans.put("lines move into the tree", () -> {
            World world = protect(Starts.vault(VaultMode.SGX));
            use(world, open -> {
                for (int i = 0; i < 64; i++) {
                    Files.delete(Files.createFile(open.fileSystem().getPath("/gone " + i)));
                }
            });
            return new Sweep(world, () -> use(world, open -> open.files().mkdir("/new", true)));
        });
        plans.put("member writes", () -> {
            World world = protect(Starts.shared());
            return new Sweep(
                            world,
                            () -> world.as("ben", ben -> {
                                try (OpenVault open = ben.vaults().open(world.vault, null, null, Intent.WRITE)) {
                                    open.files().put(source.resolve("file"), "/file", asNamed, _ -> {});
                                }
                            }))
                    .writers("ben");
        });
        plans.put("rekey", () -> {
            World world = protect(Starts.vault(VaultMode.SGX));
            return byAda(
                            world,
                            ada -> ada.rekeying().rekey(world.vault, password(OLD), null, () -> password(NEW), _ -> {}))
                    .doneAlready("That is not")
                    .mayStrandPassword();
        });
        return plans.keySet().stream()
                .filter(name -> name.matches(ONLY))
                .map(name -> DynamicTest.dynamicTest(
                        name, () -> plans.get(name).make().sampling(1).run(name)));
    }

    @Test
    void aPowerCutAfterProtectingUndoesNothingThatItRecorded() throws IOException {
        World world = Starts.vault(VaultMode.SGX);
        Crashes crashes = new Crashes(world.root);
        world.tap = crashes;
        use(world, open -> Files.writeString(open.fileSystem().getPath("/docs/unsynced"), "new"));
        protect(world).tap = World.UNTAPPED;
        Image cut = crashes.end();
        List<String> state = world.state();
        cut.restoreTo(world.root);
        assertThat(world.state()).isEqualTo(state);
    }

    private static World protect(World world) throws IOException {
        world.as("ada", ada -> ada.protecting().protect(world.vault, password(OLD), null, null));
        return world;
    }

    private static Sweep byAda(World world, World.Act act) {
        return new Sweep(world, () -> world.as("ada", act));
    }

    private static Sweep inVault(Use use) throws IOException {
        World world = protect(Starts.vault(VaultMode.SGX));
        return new Sweep(world, () -> use(world, use));
    }

    private static void use(World world, Use use) throws IOException {
        world.as("ada", ada -> {
            try (OpenVault open = ada.vaults().open(world.vault, password(OLD), null, Intent.WRITE)) {
                use.of(open);
            }
        });
    }
}
