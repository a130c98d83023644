package org.cloister.vault.sweep;

import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.VaultCipher.SIV_CTRMAC;
import static org.cloister.vault.internal.usecase.VaultCipher.SIV_GCM;
import static org.cloister.vault.internal.usecase.VaultMode.SGX;
import static org.cloister.vault.internal.usecase.VaultMode.V1;
import static org.cloister.vault.sweep.Plan.NOT_THE_PASSWORD;
import static org.cloister.vault.sweep.Plan.administer;
import static org.cloister.vault.sweep.Plan.sweep;
import static org.cloister.vault.sweep.World.NEW;
import static org.cloister.vault.sweep.World.OLD;
import static org.cloister.vault.sweep.World.password;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.cloister.vault.sweep.Plan.Use;

/** The commands that change a vault's files or keys, or repair it, by name. */
final class VaultPlans {
    private VaultPlans() {}

    static Map<String, Plan> files(Path folder) throws IOException {
        Map<String, Plan> plans = new LinkedHashMap<>();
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
        return plans;
    }

    static Map<String, Plan> keys() {
        Map<String, Plan> plans = new LinkedHashMap<>();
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
        return plans;
    }

    static Map<String, Plan> repairs() {
        Map<String, Plan> plans = new LinkedHashMap<>();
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
        return plans;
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
                        ada -> ada.sharing()
                                .share(world.vault, password(OLD), null, "finance", () -> password(NEW), _ -> {}))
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
}
