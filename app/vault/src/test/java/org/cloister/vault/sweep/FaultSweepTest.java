package org.cloister.vault.sweep;

import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.VaultCipher.SIV_CTRMAC;
import static org.cloister.vault.internal.usecase.VaultCipher.SIV_GCM;
import static org.cloister.vault.internal.usecase.VaultMode.SGX;
import static org.cloister.vault.internal.usecase.VaultMode.V1;
import static org.cloister.vault.sweep.World.NEW;
import static org.cloister.vault.sweep.World.OLD;
import static org.cloister.vault.sweep.World.password;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Oversight;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.Admission;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Packs;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every command that changes a vault, a team or a profile, under a {@link Sweep}. */
class FaultSweepTest {
    /** A regular expression for the names of the commands to sweep. */
    private static final String ONLY = System.getProperty("cloister.sweep.only", ".*");

    private static final String NOT_THE_PASSWORD = "That is not";

    private interface Plan {
        Sweep make() throws IOException;
    }

    private interface Use<T> {
        void of(T subject) throws IOException;
    }

    private final Map<String, Plan> plans = new LinkedHashMap<>();

    @TestFactory
    Stream<DynamicTest> files(@TempDir Path folder) throws IOException {
        Path source = Starts.fill(folder, "new");
        CopyOptions asNamed = new CopyOptions(true, false);
        for (VaultMode mode : VaultMode.values()) {
            plans.put(
                    "put new " + mode,
                    () -> inVault(mode, files -> files.put(source.resolve("file"), "/new", asNamed, _ -> {})));
            plans.put(
                    "put over " + mode,
                    () -> inVault(mode, files -> files.put(source.resolve("file"), "/file", asNamed, _ -> {})));
            plans.put(
                    "put tree " + mode,
                    () -> inVault(mode, files -> files.put(source, "/docs", asNamed, _ -> {}))
                            .inSteps());
            plans.put(
                    "mkdir " + mode,
                    () -> inVault(mode, files -> files.mkdir("/new", false)).doneAlready("already exists"));
            for (String[] move : new String[][] {
                {"file", "new"}, {"file", "docs/" + Starts.LONG}, {"docs", Starts.LONG}, {"docs/" + Starts.LONG, "file"}
            }) {
                plans.put(
                        "mv " + String.join(" ", move).replace(Starts.LONG, "long") + " " + mode,
                        () -> inVault(mode, files -> files.move(move[0], move[1]))
                                .doneAlready("no such")
                                .unsynced());
            }
            plans.put(
                    "rm " + mode,
                    () -> inVault(mode, files -> files.remove("/docs", true))
                            .doneAlready("no such")
                            .inSteps()
                            .unsynced());
        }
        plans.put("write after a removal", () -> {
            World world = Starts.shared();
            world.as(
                    "admin",
                    admin -> admin.teams().select(null).administer().removeFromGroup("finance", addresses("ada")));
            return sweep(world, "ben", ben -> {
                        try (OpenVault open = ben.vaults().open(world.vault, null, null, Intent.WRITE)) {
                            open.files().put(source.resolve("file"), "/file", asNamed, _ -> {});
                        }
                    })
                    .writers("ben");
        });
        return tests();
    }

    @TestFactory
    Stream<DynamicTest> keys() {
        for (VaultMode mode : VaultMode.values()) {
            plans.put("create " + mode, () -> create(new World(), mode));
            plans.put("create in a folder " + mode, () -> {
                World world = new World();
                Files.createDirectory(world.vault);
                return create(world, mode);
            });
            plans.put("passwd " + mode, () -> {
                World world = Starts.vault(mode);
                return sweep(
                                world,
                                "ada",
                                ada -> ada.vaults().changePassword(world.vault, password(OLD), () -> password(NEW)))
                        .doneAlready(NOT_THE_PASSWORD);
            });
            plans.put("recover " + mode, () -> {
                World world = Starts.vault(mode);
                RecoveryKey[] key = new RecoveryKey[1];
                world.as("ada", ada -> key[0] = ada.recovery().keyOf(world.vault, password(OLD)));
                return sweep(world, "ada", ada -> ada.recovery().recover(world.vault, key[0], () -> password(NEW)));
            });
        }
        plans.put("share", () -> share(SGX));
        plans.put(
                "share converting",
                () -> share(V1).inSteps().mayStrandPassword().doneAlready(NOT_THE_PASSWORD));
        plans.put("unshare", () -> {
            World world = Starts.shared();
            return sweep(world, "ada", ada -> ada.sharing().unshare(world.vault, password(OLD), null, "finance"))
                    .doneAlready("not shared");
        });
        plans.put("rekey v1", () -> rekey(Starts.vault(V1)));
        plans.put("rekey sgx", () -> rekey(Starts.shared()).writers("ben"));
        plans.put("convert SIV_GCM to sgx", () -> convert(Starts.vault(V1), SGX).mayStrandPassword());
        plans.put("convert SIV_CTRMAC to sgx", () -> convert(Starts.withVault(new World(), V1, SIV_CTRMAC), SGX));
        plans.put("convert sgx to v1", () -> convert(Starts.shared(), V1));
        plans.put("convert format 7 to v1", () -> convert(Starts.format7(), V1));
        plans.put("convert format 7 to sgx", () -> convert(Starts.format7(), SGX));
        return tests();
    }

    @TestFactory
    Stream<DynamicTest> repairs() {
        plans.put("repair a restore", () -> {
            World world = Starts.shared();
            Path keyring = world.vault.resolve("keyring");
            List<Path> backup = Story.filesIn(keyring);
            world.as("ada", ada -> ada.sharing().unshare(world.vault, password(OLD), null, "finance"));
            for (Path file : Story.filesIn(keyring)) {
                if (!backup.contains(file)) {
                    Files.delete(file);
                }
            }
            return repair(world);
        });
        plans.put(
                "repair a fork",
                () -> sweep(Starts.forked(), "admin", admin -> admin.checking().repairTeam(null))
                        .inSteps()
                        .writers("ben"));
        plans.put("repair a lost branch", () -> {
            World world = Starts.withLostBranch();
            return sweep(world, "admin", admin -> admin.checking().repairTeam(null))
                    .inSteps()
                    .writers("ben");
        });
        plans.put(
                "group remove in a fork",
                () -> administer(Starts.forked(), team -> team.removeFromGroup("finance", addresses("dee")))
                        .inSteps()
                        .passingThrough("finance: dee@example.org")
                        .doneAlready("is not in finance"));
        for (VaultMode mode : VaultMode.values()) {
            plans.put("repair an orphan " + mode, () -> {
                World world = Starts.vault(mode);
                for (Path file : Story.filesIn(world.vault)) {
                    if (file.getFileName().toString().equals("dir.c9r")) {
                        Disk.deleteTree(file.getParent());
                    }
                }
                return repair(world);
            });
        }
        return tests();
    }

    @TestFactory
    Stream<DynamicTest> teamsAndProfiles() {
        plans.put("team init", () -> {
            World world = new World();
            return sweep(
                            world,
                            "admin",
                            admin -> admin.teams()
                                    .create(
                                            world.team,
                                            "Acme",
                                            addresses("admin").getFirst(),
                                            true))
                    .inSteps()
                    .doneAlready("already a team");
        });
        plans.put("team join", () -> {
            World world = Starts.team();
            Code code = Starts.teamCode(world);
            return new Sweep(world, () -> Starts.join(world, "cy", code)).inSteps();
        });
        plans.put("team approve", () -> {
            World world = Starts.shared();
            world.as("admin", admin -> admin.teams().select(null).administer().addToGroup("finance", addresses("cy")));
            Code code = Starts.join(world, "cy", Starts.teamCode(world));
            return administer(world, team -> team.approve(addresses("cy").getFirst(), code))
                    .writers("cy");
        });
        plans.put(
                "team remove",
                () -> administer(Starts.shared(), team -> team.remove(addresses("ada")))
                        .doneAlready("has no device"));
        plans.put(
                "group create",
                () -> administer(Starts.shared(), team -> team.createGroup("legal", addresses("ben")))
                        .doneAlready("already has"));
        plans.put("group add", () -> administer(Starts.shared(), team -> team.addToGroup("finance", addresses("cy"))));
        plans.put(
                "group remove",
                () -> administer(Starts.shared(), team -> team.removeFromGroup("finance", addresses("ada")))
                        .doneAlready("is not in finance"));
        plans.put("group rotate", () -> administer(Starts.shared(), team -> team.rotateGroup("finance")));
        plans.put("team reset-member", () -> administer(Starts.shared(), team -> team.reset(addresses("ada"))));
        plans.put(
                "group sync",
                () -> administer(Starts.shared(), team -> team.syncGroup("finance", addresses("ben", "cy"))));
        plans.put("group repartition", () -> administer(Starts.shared(), team -> team.repartitionGroup("finance", 8)));
        plans.put(
                "group delete",
                () -> administer(Starts.shared(), team -> team.deleteGroup("finance"))
                        .writers()
                        .doneAlready("no group named"));
        plans.put(
                "group add in a parcel",
                () -> administer(busy(1), team -> team.addToGroup("finance", addresses("cy"))));
        plans.put("collect loose files", () -> removeAda(busy(0)));
        plans.put("collect parcels", () -> removeAda(busy(2)));
        plans.put("collect and join archives", () -> removeAda(aboutToJoin()));
        plans.put(
                "profile passwd",
                () -> sweep(Starts.shared(), "ben", ben -> ben.recovery().changeProfilePassword(() -> password(NEW)))
                        .doneAlready(NOT_THE_PASSWORD));
        plans.put(
                "profile reset",
                () -> sweep(Starts.shared(), "ben", ben -> ben.recovery().resetProfile())
                        .inSteps());
        return tests();
    }

    @TestFactory
    Stream<DynamicTest> twoPersonTeams() {
        plans.put(
                "team auditor-key",
                () -> sweep(new World(), "auditor", auditor -> auditor.teams().auditorKey())
                        .inSteps());
        plans.put("team init --two-person", () -> {
            World world = new World();
            Oversight oversight = Starts.oversight(world);
            return sweep(world, "admin", admin -> admin.teams().create(world.team, "Acme", null, oversight, true))
                    .inSteps()
                    .doneAlready("already a team");
        });
        plans.put("team audit", () -> {
            World world = Starts.unaudited();
            Code code = Starts.teamCode(world);
            return sweep(world, "auditor", auditor -> auditor.teams().audit(world.team, code));
        });
        plans.put("auditor's team approve", () -> {
            World world = Starts.twoPerson();
            Code code = Starts.join(world, "cy", Starts.teamCode(world));
            return audit(world, team -> team.approve(addresses("cy").getFirst(), code));
        });
        plans.put(
                "auditor's group create",
                () -> audit(Starts.twoPerson(), team -> team.createGroup("all", Starts.CROWD)));
        plans.put(
                "auditor's group add",
                () -> audit(Starts.twoPerson(), team -> team.addToGroup("finance", Starts.CROWD)));
        plans.put(
                "auditor's group sync",
                () -> audit(Starts.twoPerson(), team -> team.syncGroup("finance", addresses("cy"))));
        plans.put("team issue", () -> {
            World world = Starts.twoPerson();
            Code code = Starts.join(world, "cy", Starts.teamCode(world));
            world.as("auditor", auditor -> {
                auditor.teams().select(null).admit().approve(addresses("cy").getFirst(), code);
                auditor.teams().select(null).admit().syncGroup("finance", Starts.CROWD);
            });
            return administer(world, Administration::issue).writers();
        });
        return tests();
    }

    @TestFactory
    Stream<DynamicTest> trust() {
        Expectation consent = Expectation.usual(true);
        plans.put(
                "team attest",
                () -> inTeam(Starts.team(), "admin", team -> team.attesting().attest(consent)));
        plans.put(
                "team replicate request",
                () -> inTeam(Starts.team(), "ben", team -> team.replicating().request(null)));
        plans.put("team replicate approve", () -> {
            World world = Starts.team();
            Code code = benAsks(world);
            return inTeam(world, "admin", team -> team.replicating().approve(code, consent));
        });
        plans.put("team replicate accept", () -> {
            World world = Starts.team();
            Code code = benAsks(world);
            world.as("admin", admin -> admin.teams().select(null).replicating().approve(code, consent));
            return inTeam(world, "ben", team -> team.replicating().accept()).doneAlready("awaits no authority");
        });
        plans.put("team backup", () -> {
            World world = Starts.team();
            return sweep(world, "admin", admin -> backUp(admin, world));
        });
        plans.put("team restore", () -> {
            World world = Starts.team();
            world.as("admin", admin -> backUp(admin, world));
            Disk.deleteTree(world.root.resolve("profiles/admin"));
            Path file = world.team.resolveSibling("backup");
            return sweep(world, "heir", heir -> heir.backups().restore(file, world.team, () -> password(NEW)))
                    .inSteps();
        });
        return tests();
    }

    private static Sweep inTeam(World world, String person, Use<TeamView> use) {
        return sweep(world, person, workspace -> use.of(workspace.teams().select(null)))
                .inSteps();
    }

    private static Code benAsks(World world) throws IOException {
        Code[] code = new Code[1];
        world.as(
                "ben",
                ben -> code[0] =
                        ben.teams().select(null).replicating().request(null).code());
        return code[0];
    }

    private static void backUp(Workspace admin, World world) throws IOException {
        admin.backups().backUp(admin.teams().select(null), world.team.resolveSibling("backup"), () -> password(NEW));
    }

    private Stream<DynamicTest> tests() {
        return plans.keySet().stream()
                .filter(name -> name.matches(ONLY))
                .map(name -> DynamicTest.dynamicTest(
                        name, () -> plans.get(name).make().run(name)));
    }

    private static Sweep sweep(World world, String person, World.Act act) {
        return new Sweep(world, () -> world.as(person, act));
    }

    private static Sweep inVault(VaultMode mode, Use<VaultFiles> use) throws IOException {
        World world = Starts.vault(mode);
        return sweep(world, "ada", ada -> {
            try (OpenVault open = ada.vaults().open(world.vault, password(OLD), null, Intent.WRITE)) {
                use.of(open.files());
            }
        });
    }

    private static Sweep create(World world, VaultMode mode) {
        return sweep(world, "ada", ada -> ada.vaults().create(world.vault, mode, SIV_GCM, () -> password(OLD)))
                .doneAlready("not an empty folder");
    }

    private static Sweep share(VaultMode mode) throws IOException {
        World world = Starts.withVault(Starts.team(), mode, SIV_GCM);
        return sweep(
                        world,
                        "ada",
                        ada -> ada.sharing().share(world.vault, password(OLD), null, "finance", () -> password(NEW)))
                .writers("ben");
    }

    private static Sweep repair(World world) {
        return sweep(world, "ada", ada -> ada.checking().repair(world.vault, password(OLD), null))
                .inSteps();
    }

    private static Sweep rekey(World world) {
        return sweep(
                        world,
                        "ada",
                        ada -> ada.rekeying().rekey(world.vault, password(OLD), null, () -> password(NEW), _ -> {}))
                .doneAlready(NOT_THE_PASSWORD);
    }

    private static Sweep convert(World world, VaultMode mode) {
        return sweep(
                        world,
                        "ada",
                        ada -> ada.rekeying()
                                .convert(world.vault, password(OLD), null, mode, () -> password(NEW), _ -> {}))
                .doneAlready(NOT_THE_PASSWORD);
    }

    private static Sweep audit(World world, Use<Admission> use) {
        return sweep(
                world, "auditor", auditor -> use.of(auditor.teams().select(null).admit()));
    }

    /** A team that collects at every second change. */
    private static World busy(int changes) throws IOException {
        World world = Starts.shared();
        world.as("ada", Packs::makeFrequent);
        world.as("admin", Packs::makeFrequent);
        for (int i = 0; i < changes; i++) {
            createGroup(world, "group " + i);
        }
        return world;
    }

    /** As it is just before the change that takes several archives away at once. */
    private static World aboutToJoin() throws IOException {
        World world = busy(8);
        for (int i = 0; i < 40; i++) {
            Image before = Image.of(world.root);
            int files = Story.filesIn(world.team.resolve("log")).size();
            createGroup(world, "later " + i);
            if (Story.filesIn(world.team.resolve("log")).size() < files - 4) {
                before.restoreTo(world.root);
                return world;
            }
        }
        throw new AssertionError("no archives were joined");
    }

    private static void createGroup(World world, String name) throws IOException {
        world.as("admin", admin -> admin.teams().select(null).administer().createGroup(name, List.of()));
    }

    private static Sweep removeAda(World world) {
        return administer(world, team -> team.removeFromGroup("finance", addresses("ada")))
                .doneAlready("is not in finance");
    }

    private static Sweep administer(World world, Use<Administration> use) {
        return sweep(world, "admin", admin -> use.of(admin.teams().select(null).administer()))
                .writers("ben");
    }
}
