package org.cloister.desktop.internal.teams;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import org.cloister.desktop.WindowTest;

/** What the tests of the team screens share. */
abstract class TeamWindowTest extends WindowTest {
    static final String LONG_TEAM = "株式会社・国際経理部 Финансовый отдел and Partners Worldwide, Incorporated";
    static final String LONG_GROUP = "المالية والمحاسبة 決算チーム quarterly_closing and external audit, all regions";
    static final String LONG_ADDRESS =
            "екатерина.константинопольская-преображенская.山田太郎@очень-длинный-домен.example.org";

    void enterProfilePassword(String person) {
        fill("Profile password", profilePasswordOf(person));
        click("Continue");
    }

    void chooseProfilePassword(String person) {
        fill("Once more", profilePasswordOf(person));
        enterProfilePassword(person);
    }

    /** A code or a key that is on show. */
    String shown(String name) {
        return ((Label) control(name)).getText();
    }

    /** Delivers what is missing, as a sync client would. */
    static void sync(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Path copy = to.resolve(from.relativize(file));
                if (!Files.exists(copy)) {
                    Files.copy(file, copy);
                }
            }
        }
    }
}
