package org.cloister.vault.sweep;

import static org.cloister.vault.internal.usecase.acl.Office.address;
import static org.cloister.vault.internal.usecase.acl.Office.person;
import static org.cloister.vault.internal.usecase.acl.Office.put;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.acl.Grantee;
import org.cloister.vault.internal.usecase.acl.Item;
import org.cloister.vault.internal.usecase.acl.UserFiles;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Everything that changes permissions or deduplicated contents, under a {@link Sweep} whose state has each person's right
 * on each entry. Ben and the group finance may write everywhere, except that {@code /private} and {@code /secret} are
 * Ada's, and Max may read them. Every command is run between two tidyings, which must clear whatever a crash leaves.
 * With {@code -Dcloister.acl.protected=true} the vault is protected against rollback.
 */
class PermissionsSweepTest {
    private static final Map<Grantee, Right> PRIVATE = Map.of(person("ada"), Right.OWN, person("max"), Right.READ);

    private static Image start;

    private record Tools(AccessControl acl, UserFiles ada, VaultFiles member) {}

    private interface Command {
        void with(Tools tools) throws IOException;
    }

    @TestFactory
    Stream<DynamicTest> permissions() {
        return Stream.of(
                sweep("acl grant", it -> it.acl.setRights("/docs", Map.of(person("max"), Right.WRITE)), sweep -> sweep),
                sweep("acl inherit", it -> it.acl.setInheritance("/secret", true), sweep -> sweep),
                sweep("acl reset", it -> it.acl.reset("/private"), sweep -> sweep),
                sweep("make a folder", it -> it.ada.makeFolder("/new"), sweep -> sweep.doneAlready("already exists")),
                sweep("rename a file", it -> it.member.move("/secret", "/renamed"), gone()),
                sweep("move a file", it -> it.ada.move("/secret", "/docs/" + Starts.LONG, false), gone()),
                sweep("move a file over one", it -> it.member.move("/file", "/secret"), gone()),
                sweep(
                        "move a file and its rights over one",
                        PermissionsSweepTest::moveOverAndGrantAgain,
                        sweep -> sweep.inSteps().passingThrough("ada has NONE on /file", "max has NONE on /file")),
                sweep(
                        "delete a tree",
                        it -> it.ada.delete("/private"),
                        sweep -> gone().apply(sweep).inSteps()));
    }

    @TestFactory
    Stream<DynamicTest> deduplication() {
        return Stream.of(
                sweep("upload a duplicate", it -> put(it.ada, "/new", "shared"), sweep -> sweep),
                sweep("upload over the last copy", it -> put(it.ada, "/private/single", "shared"), sweep -> sweep),
                sweep("delete the last copy", it -> it.member.remove("/private/single", false), gone()));
    }

    /** The one change that a crash can leave neither old nor new: with only the rights that both files had. */
    private static void moveOverAndGrantAgain(Tools it) throws IOException {
        if (it.member.exists("/secret")) {
            it.member.move("/secret", "/file");
        } else {
            it.acl.setRights("/file", PRIVATE);
        }
    }

    private static UnaryOperator<Sweep> gone() {
        return sweep -> sweep.doneAlready("no such").unsynced();
    }

    private static DynamicTest sweep(String name, Command command, UnaryOperator<Sweep> expectations) {
        return DynamicTest.dynamicTest(name, () -> {
            World world = world();
            expectations
                    .apply(new Sweep(
                            world,
                            () -> run(world, tools -> {
                                tools.acl.tidy();
                                command.with(tools);
                                tools.acl.tidy();
                            })))
                    .run(name);
        });
    }

    private static World world() throws IOException {
        World world = start == null ? Starts.shared() : new World();
        if (start == null) {
            if (Boolean.getBoolean("cloister.acl.protected")) {
                world.as("ada", ada -> ada.protecting().protect(world.vault, World.password(World.OLD), null, null));
            }
            run(world, it -> {
                it.acl.setRights("/", Map.of(Grantee.group("finance"), Right.WRITE));
                it.ada.makeFolder("/private");
                put(it.ada, "/private/single", "single");
                put(it.ada, "/private/copy", "shared");
                it.member.move("/file", "/secret");
                it.member.move("/docs/" + Starts.LONG, "/file");
                for (String path : List.of("/private", "/secret")) {
                    it.acl.setRights(path, PRIVATE);
                    it.acl.setInheritance(path, false);
                }
            });
            start = Image.of(world.root);
        }
        start.restoreTo(world.root);
        world.survey = PermissionsSweepTest::rights;
        return world;
    }

    private static void run(World world, Command command) throws IOException {
        world.as("ada", ada -> {
            try (OpenVault open = ada.vaults().open(world.vault, null, null, Intent.WRITE)) {
                AccessControl acl = open.accessControl(ada.teams().select(null)).deduplicating();
                command.with(new Tools(acl, acl.as(address("ada")), open.files()));
            }
        });
    }

    private static List<String> rights(Workspace owner, OpenVault vault) throws IOException {
        AccessControl acl = vault.accessControl(owner.teams().select(null));
        List<String> rights = new ArrayList<>();
        for (VaultEntry entry : vault.files().list("/", true).entries()) {
            for (String name : List.of("ada", "ben", "max")) {
                Right right = acl.as(address(name))
                        .find(entry.path())
                        .map(Item::right)
                        .orElse(Right.NONE);
                rights.add(name + " has " + right + " on " + entry.path());
            }
        }
        return rights;
    }
}
