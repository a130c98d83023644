package org.cloister.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.cli.internal.shell.Exit;

/** The demo's story, in the order of its methods. */
final class DemoStory {
    private static final Pattern CODE = Pattern.compile("\\w{5}(-\\w{5}){4}");
    private static final String BUDGET = "Budget for next year: 1,200,000\n";
    private static final String REVIEW = "The figures add up.\n";
    private static final String PLAN = "Written after the removal.\n";
    private static final String PASSWORD = "--password-file=-";

    private final DemoStage stage;
    private final DemoStage.Person admin;
    private final DemoStage.Person owner;
    private final DemoStage.Person colleague;
    private final Path team;
    private final Path vault;
    private final String firstPassword;
    private final String password;

    DemoStory(DemoStage stage) {
        this.stage = stage;
        admin = stage.person("admin");
        owner = stage.person("owner");
        colleague = stage.person("colleague");
        team = stage.path("team");
        vault = stage.path("vault");
        firstPassword = stage.newPassword();
        password = stage.newPassword();
    }

    void fillVault() throws IOException {
        stage.say("An owner creates a vault in Cryptomator's format, and puts a folder in it.");
        Files.createDirectories(stage.path("reports/drafts"));
        write("reports/budget.txt", BUDGET);
        write("reports/drafts/outline.txt", "1. Costs\n2. Income\n");
        List<String> known = List.of(firstPassword);
        owner.run(Exit.DONE, known, "create", vault, "--mode", "v1", PASSWORD);
        owner.run(Exit.DONE, known, "put", vault, stage.path("reports"), "/", PASSWORD);
        owner.run(Exit.DONE, known, "ls", "-R", vault, PASSWORD);
        String read = owner.run(Exit.DONE, known, "cat", vault, "/reports/budget.txt", PASSWORD);
        stage.check(read.equals(BUDGET), "the file comes back as it went in");
        stage.check(!isInStorage("budget.txt") && !isInStorage(BUDGET), "storage holds neither its name nor its text");
        stage.say("Another password does not open it.");
        owner.run(Exit.WRONG_PASSWORD, List.of(stage.newPassword()), "ls", vault, PASSWORD);
    }

    void enrol(boolean isProtected) throws IOException {
        stage.say("An administrator creates a team and a group.");
        String teamCode = codeIn(
                isProtected
                        ? admin.run("team", "init", team, "--name", "Acme")
                        : admin.run("team", "init", team, "--name", "Acme", "--allow-unprotected"));
        admin.run("group", "create", "finance", owner.address(), colleague.address());
        for (DemoStage.Person member : List.of(owner, colleague)) {
            stage.say(member.address() + " joins, and the administrator approves their device by its code.");
            String code = codeIn(member.run(
                    "team", "join", team, "--as", member.address(), "--team-code", teamCode, "--allow-unprotected"));
            admin.run("team", "approve", member.address(), "--code", code);
        }
    }

    void share() throws IOException {
        stage.say("The owner shares the vault with the group.");
        owner.run(
                Exit.DONE,
                List.of(firstPassword, password),
                "share",
                vault,
                "--group",
                "finance",
                "--yes",
                PASSWORD,
                "--new-password-file=-");
        stage.say("The colleague reads and writes it, without its password.");
        stage.check(colleague.run("cat", vault, "/reports/budget.txt").equals(BUDGET), "they read the owner's file");
        colleague.run("put", vault, write("review.txt", REVIEW), "/reports");
        stage.check(owner.run("cat", vault, "/reports/review.txt").equals(REVIEW), "the owner reads theirs");
        stage.say("The administrator is not in the group, and cannot open the vault.");
        admin.run(Exit.NO_ACCESS, List.of(), "ls", vault);
    }

    void remove() throws IOException {
        stage.say("The administrator removes the colleague, without touching the vault.");
        admin.run("group", "remove", "finance", colleague.address());
        stage.say("What is written next has a new key, which the colleague never gets.");
        owner.run("put", vault, write("plan.txt", PLAN), "/reports");
        stage.check(owner.run("cat", vault, "/reports/plan.txt").equals(PLAN), "the owner reads it");
        stage.check(
                colleague
                        .run(Exit.NO_ACCESS, List.of(), "cat", vault, "/reports/plan.txt")
                        .isEmpty(),
                "the colleague gets none of it");
        stage.say("Every change is in the team's signed log.");
        owner.run("team", "log");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(stage.path(name), text);
    }

    private boolean isInStorage(String text) throws IOException {
        try (Stream<Path> tree = Files.walk(vault)) {
            for (Path path : tree.toList()) {
                if (path.toString().contains(text)
                        || (Files.isRegularFile(path)
                                && Files.readString(path, ISO_8859_1).contains(text))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String codeIn(String printed) {
        return CODE.matcher(printed).results().findFirst().orElseThrow().group();
    }
}
