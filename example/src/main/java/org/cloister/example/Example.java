package org.cloister.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Engines;
import org.cloister.crypto.Key;
import org.cloister.team.GroupKey;
import org.cloister.team.TeamAdministrator;
import org.cloister.team.TeamMember;
import org.cloister.team.TeamProfile;

/** An administrator and two members, played by one program in the empty folder that it is given. */
final class Example {
    private Example() {}

    static void main(String[] args) throws IOException {
        Path root = Path.of(args[0]);
        Path synced = root.resolve("team");
        try (Engine engine = Engines.best();
                TeamAdministrator admin = profile(root, "admin", engine).found(synced, "Acme")) {
            TeamMember ada = profile(root, "ada", engine).join(synced, admin.teamCode(), "ada@example.org");
            TeamMember ben = profile(root, "ben", engine).join(synced, admin.teamCode(), "ben@example.org");
            admin.approve("ada@example.org", ada.deviceCode());
            admin.approve("ben@example.org", ben.deviceCode());
            admin.createGroup("finance", List.of("ada@example.org", "ben@example.org"));

            Context purpose = Context.of("example-note");
            try (GroupKey hers = ada.currentKey("finance");
                    GroupKey his = ben.keyOf("finance", hers.epoch())) {
                byte[] box = engine.encrypt(hers.key(), purpose, "The budget is ready.".getBytes(UTF_8));
                byte[] note = engine.decrypt(his.key(), purpose, box).orElseThrow();
                System.out.println("Ben reads: " + new String(note, UTF_8));
            }

            admin.remove("finance", List.of("ben@example.org"));
            try (GroupKey next = ada.currentKey("finance")) {
                ben.keyOf("finance", next.epoch()).close();
            } catch (CloisterException refusal) {
                System.out.println("Ben is told: " + refusal.getMessage());
            }
        }
    }

    /** A real program stores the secret, in a keychain for instance: without it the profile never opens again. */
    private static TeamProfile profile(Path root, String name, Engine engine) {
        byte[] secret = new byte[Key.BYTES];
        new SecureRandom().nextBytes(secret);
        return new TeamProfile(root.resolve(name), engine, engine.importKey(secret)).allowingUnprotected();
    }
}
