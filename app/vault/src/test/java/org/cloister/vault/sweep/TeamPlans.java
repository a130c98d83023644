package org.cloister.vault.sweep;

import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.sweep.Plan.NOT_THE_PASSWORD;
import static org.cloister.vault.sweep.Plan.administer;
import static org.cloister.vault.sweep.Plan.sweep;
import static org.cloister.vault.sweep.World.NEW;
import static org.cloister.vault.sweep.World.password;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Oversight;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.Admission;
import org.cloister.vault.internal.usecase.Packs;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.sweep.Plan.Use;

/** The commands that change a team or a profile, by name. */
final class TeamPlans {
    private TeamPlans() {}

    static Map<String, Plan> teamsAndProfiles() {
        Map<String, Plan> plans = new LinkedHashMap<>();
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
            return administer(
                            world,
                            team -> team.approve(
                                    List.of(new Applicant(addresses("cy").getFirst(), code))))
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
        return plans;
    }

    static Map<String, Plan> twoPersonTeams() {
        Map<String, Plan> plans = new LinkedHashMap<>();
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
            return audit(
                    world,
                    team -> team.approve(List.of(new Applicant(addresses("cy").getFirst(), code))));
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
                auditor.teams()
                        .select(null)
                        .admit()
                        .approve(List.of(new Applicant(addresses("cy").getFirst(), code)));
                auditor.teams().select(null).admit().syncGroup("finance", Starts.CROWD);
            });
            return administer(world, Administration::issue).writers();
        });
        return plans;
    }

    static Map<String, Plan> trust() {
        Map<String, Plan> plans = new LinkedHashMap<>();
        Expectation consent = Expectations.usual(true);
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
        return plans;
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
}
