package org.cloister.vault.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every command that changes a vault, a team or a profile, under a {@link Sweep}. */
class FaultSweepTest {
    /** A regular expression for the names of the commands to sweep. */
    private static final String ONLY = System.getProperty("cloister.sweep.only", ".*");

    @TestFactory
    Stream<DynamicTest> files(@TempDir Path folder) throws IOException {
        return tests(VaultPlans.files(folder));
    }

    @TestFactory
    Stream<DynamicTest> keys() {
        return tests(VaultPlans.keys());
    }

    @TestFactory
    Stream<DynamicTest> repairs() {
        return tests(VaultPlans.repairs());
    }

    @TestFactory
    Stream<DynamicTest> teamsAndProfiles() {
        return tests(TeamPlans.teamsAndProfiles());
    }

    @TestFactory
    Stream<DynamicTest> twoPersonTeams() {
        return tests(TeamPlans.twoPersonTeams());
    }

    @TestFactory
    Stream<DynamicTest> trust() {
        return tests(TeamPlans.trust());
    }

    private static Stream<DynamicTest> tests(Map<String, Plan> plans) {
        return plans.keySet().stream()
                .filter(name -> name.matches(ONLY))
                .map(name -> DynamicTest.dynamicTest(
                        name, () -> plans.get(name).make().run(name)));
    }
}
