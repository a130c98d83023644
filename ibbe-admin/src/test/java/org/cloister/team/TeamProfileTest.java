package org.cloister.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.CloisterException.Reason.WRONG_PASSWORD;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.change.Administrator;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.publish.Upkeep;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The library as its callers see it. */
class TeamProfileTest {
    private static final String ADA = "ada@example.org";
    private static final String BEN = "ben@example.org";

    @TempDir
    Path root;

    @AutoClose
    final Engine engine = TestEngines.openUsual();

    @AutoClose
    final Engine jvm = TestEngines.open(EngineKind.JVM);

    @AutoClose
    TeamAdministrator admin;

    Path folder;
    TeamMember ada;

    @BeforeEach
    void found() throws IOException {
        folder = root.resolve("team");
        admin = profile("admin", engine).allowingUnprotected().found(folder, "Acme");
        admin.createGroup("finance", List.of(" Ada@Example.org"));
        ada = enrol(ADA, engine);
    }

    @Test
    void aNewcomerGetsEarlierKeysAndALeaverNoLaterOne() throws IOException {
        GroupKey first = ada.currentKey("finance");
        admin.add("finance", List.of(BEN));
        admin.remove("finance", List.of(ADA));
        TeamMember ben = enrol(BEN, jvm);
        GroupKey second = ben.currentKey("finance");

        assertThat(admin.members("finance")).containsExactly(BEN);
        assertThat(jvm.publicKeys(ben.keyOf("finance", first.epoch()).key())).isEqualTo(publicSide(first));
        assertThat(jvm.publicKeys(second.key())).isNotEqualTo(publicSide(first));
        assertRefused(NO_ACCESS, () -> ada.currentKey("finance")).contains("removed from finance");
        assertRefused(NO_ACCESS, () -> ada.keyOf("finance", second.epoch()));
    }

    @Test
    void aResetShutsOutADeviceUntilItsPersonJoinsAgain() throws IOException {
        admin.reset(ADA);

        assertRefused(NO_ACCESS, () -> ada.currentKey("finance"));
        assertThat(enrol(ADA, engine).currentKey("finance").epoch()).hasSize(64);
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void anAdministratorComesBackOnAnotherEngineToAFolderThatMoved(EngineKind kind) throws IOException {
        String code;
        try (Engine engine = TestEngines.open(kind);
                TeamAdministrator first =
                        profile("other", engine).allowingUnprotected().found(root.resolve("old"), "Other")) {
            code = first.teamCode();
        }
        Files.move(root.resolve("old"), root.resolve("new"));

        try (TeamAdministrator again = profile("other", jvm).administrator(root.resolve("new"), code)) {
            again.createGroup("legal", List.of(BEN, ADA));
            assertThat(again.members("legal")).containsExactly(ADA, BEN);
        }
    }

    @Test
    void aFoundersAuditorKeyIsDerivedAsInFormatVersion1() {
        Key auditorKey = TeamAdministrator.auditorKey(jvm, jvm.importKey(new byte[Key.BYTES]));
        Key expected = jvm.derive(jvm.importKey(new byte[Key.BYTES]), Context.of("library-auditor"));

        assertThat(jvm.publicKeys(auditorKey)).isEqualTo(jvm.publicKeys(expected));
    }

    @Test
    void anUnprotectedTeamTakesConsent() {
        assertRefused(UNSUPPORTED, () -> profile("cy", engine).found(root.resolve("second"), "Second"))
                .contains("allowingUnprotected()");
        assertRefused(UNSUPPORTED, () -> profile("cy", jvm).join(folder, admin.teamCode(), BEN))
                .contains("unprotected");
        assertThat(root.resolve("cy")).doesNotExist();
    }

    @Test
    void noKeyToEncryptWithComesFromALogThatWasRolledBack() throws IOException {
        admin.add("finance", List.of(BEN));
        var before = Folders.read(folder);
        admin.remove("finance", List.of(BEN));
        ada.currentKey("finance").close();
        Folders.set(folder, before);

        assertRefused(SYNCING, () -> ada.currentKey("finance"));
    }

    @Test
    void aRepairUndoesARestoreAndTheRemovalStands() throws IOException {
        admin.add("finance", List.of(BEN));
        var before = Folders.read(folder);
        admin.remove("finance", List.of(BEN));
        String epoch = ada.currentKey("finance").epoch();
        Folders.set(folder, before);
        assertRefused(SYNCING, () -> admin.members("finance"));

        admin.repair();
        admin.repair();

        assertThat(admin.members("finance")).containsExactly(ADA);
        assertThat(ada.currentKey("finance").epoch()).isEqualTo(epoch);
    }

    @Test
    void dataThatOvertakesItsGroupIsLateAndNotWrong() throws IOException {
        var before = Folders.read(folder);
        admin.createGroup("legal", List.of(ADA));
        String epoch = ada.currentKey("legal").epoch();
        Path lagging = Files.createDirectory(root.resolve("lagging"));
        Folders.set(lagging, before);
        TeamMember ben = profile(BEN, jvm).allowingUnprotected().join(lagging, admin.teamCode(), BEN);

        assertRefused(SYNCING, () -> ben.keyOf("legal", epoch));
    }

    @Test
    void dataOfADeletedGroupIsOutOfReachAndNotForgedThoughItsNameIsUsedAgain() throws IOException {
        String epoch = ada.currentKey("finance").epoch();
        KnownTeam known = KnownTeam.list(root.resolve("admin")).getFirst();
        new Administrator(known, engine, keyOf("admin", engine), InstantSource.system(), new Upkeep(known), _ -> {})
                .delete("finance");
        admin.createGroup("finance", List.of(ADA));

        assertRefused(NO_ACCESS, () -> ada.keyOf("finance", epoch)).contains("deleted");
    }

    @Test
    void aProfileKnowsItsTeamsCodes() throws IOException {
        assertThat(profile("admin", jvm).teamCodes()).containsExactly(admin.teamCode());
        assertThat(profile(ADA, jvm).teamCodes()).containsExactly(admin.teamCode());
        assertThat(profile(BEN, jvm).teamCodes()).isEmpty();
    }

    @Test
    void storageCannotPassOffAnotherGroupsEpoch() throws IOException {
        admin.createGroup("everyone", List.of(ADA, BEN));
        String epoch = ada.currentKey("everyone").epoch();

        assertRefused(DAMAGED, () -> ada.keyOf("finance", epoch)).contains("another group");
        assertRefused(SYNCING, () -> ada.keyOf("finance", Id.random().toString()));
        assertRefused(INVALID_INPUT, () -> ada.keyOf("finance", "../team"));
    }

    @Test
    void aProfileGetsOnlyItsOwnPart() throws IOException {
        String code = admin.teamCode();
        Key other = engine.generate();

        assertRefused(NO_ACCESS, () -> profile(ADA, engine).administrator(folder, code));
        assertRefused(NO_ACCESS, () -> profile("admin", engine).member(folder, code));
        assertThat(profile(ADA, jvm).member(folder, code).deviceCode()).isEqualTo(ada.deviceCode());
        TeamProfile mistaken = new TeamProfile(root.resolve(ADA), engine, other).allowingUnprotected();
        assertRefused(WRONG_PASSWORD, () -> mistaken.member(folder, code));
        assertRefused(WRONG_PASSWORD, () -> mistaken.found(root.resolve("second"), "Second"));
    }

    private TeamMember enrol(String address, Engine engine) throws IOException {
        TeamMember member = profile(address, engine).allowingUnprotected().join(folder, admin.teamCode(), address);
        admin.approve(address, member.deviceCode());
        return member;
    }

    private TeamProfile profile(String name, Engine engine) {
        return new TeamProfile(root.resolve(name), engine, keyOf(name, engine));
    }

    private static Key keyOf(String name, Engine engine) {
        return engine.importKey(Id.hash(name.getBytes()).bytes());
    }

    private PublicKeys publicSide(GroupKey key) {
        return engine.publicKeys(key.key());
    }
}
