package org.cloister.vault.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.acl.Download;
import org.cloister.vault.internal.usecase.acl.Grant;
import org.cloister.vault.internal.usecase.acl.Grantee;
import org.cloister.vault.internal.usecase.acl.Permissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The vaults of format version 1 open whole, on every engine. Ada owns them; Cy is in finance, and Ben was. */
@ParameterizedClass
@MethodSource(TestEngines.ALL)
class FrozenVaultsTest {
    @Parameter
    EngineKind engine;

    @AutoClose
    Samples samples;

    @BeforeEach
    void unpack() throws IOException {
        samples = Samples.ofFormat1();
        TestEngines.assumeBuilt(engine);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v1-ctrmac", "sgx", "converted", "rekeyed", "protected", "policy"})
    void theOwnerReadsAllOfItAndWritesOn(String name) throws IOException {
        Workspace ada = samples.as("ada", engine);
        try (OpenVault open = ada.vaults().open(vault(name), Samples.password(), null, Intent.WRITE)) {
            assertWhole(name, open.fileSystem());
            Files.writeString(open.fileSystem().getPath("/docs/new"), "new");
            assertThat(open.fileSystem().getPath("/docs/new")).hasContent("new");
        }
        assertThat(ada.checking().check(vault(name), Samples.password(), null).findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"cy, converted", "cy, rekeyed", "cy, protected", "dee, policy"})
    void aMemberReadsAllOfIt(String member, String name) throws IOException {
        try (OpenVault open = samples.as(member, engine).vaults().open(vault(name), null, null, Intent.READ)) {
            assertWhole(name, open.fileSystem());
        }
    }

    @Test
    void aRemovalStillHolds() {
        Workspace ben = samples.as("ben", engine);

        assertRefused(NO_ACCESS, () -> ben.vaults().open(vault("converted"), null, null, Intent.READ))
                .contains("removed from finance");
        assertRefused(NO_ACCESS, () -> ben.vaults().open(vault("policy"), null, null, Intent.READ));
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aRecoveryKeySetsANewPassword(String name) throws IOException {
        Workspace stranger = samples.as("new", engine);
        Password.Source another = () -> new Password("five other random words here".toCharArray());
        try (RecoveryKey key = RecoveryKey.parse(Files.readString(samples.path("/" + name + ".recovery")))) {
            stranger.recovery().recover(vault(name), key, another);
        }

        try (OpenVault open = stranger.vaults().open(vault(name), another.get(), null, Intent.READ)) {
            assertWhole(name, open.fileSystem());
        }
    }

    @Test
    void protectionStillNoticesALostFile() throws IOException {
        for (Path stored : Story.filesIn(vault("protected").resolve("d"))) {
            if (Files.size(stored) > 33_000) {
                Files.delete(stored);
            }
        }

        try (OpenVault open = samples.as("ada", engine).vaults().open(vault("protected"), null, null, Intent.READ)) {
            assertThatThrownBy(() -> Files.readString(open.fileSystem().getPath("/docs/two chunks")))
                    .isInstanceOf(CloisterException.class)
                    .hasMessageContaining("missing");
        }
    }

    @Test
    void aProfileStillKnowsWhichVaultWasWhere() throws IOException {
        Disk.deleteTree(vault("converted"));
        Files.move(vault("rekeyed"), vault("converted"));

        assertRefused(
                DAMAGED, () -> samples.as("cy", engine).vaults().open(vault("converted"), null, null, Intent.READ));
    }

    @Test
    void aServedVaultKeepsItsPermissionsAndSharedContents() throws IOException {
        Address cy = new Address("cy@example.org");
        Address dee = new Address("dee@example.org");
        Workspace ada = samples.as("ada", engine);
        try (OpenVault open = ada.vaults().open(vault("served"), Samples.password(), null, Intent.READ)) {
            AccessControl control = open.accessControl(ada.teams().select(null));

            assertThat(control.permissions("/one"))
                    .isEqualTo(new Permissions(
                            "/one", cy, true, List.of(new Grant(Grantee.group("finance"), Right.WRITE, "/"))));
            assertThat(control.permissions("/two"))
                    .isEqualTo(new Permissions(
                            "/two", cy, false, List.of(new Grant(Grantee.person(dee), Right.READ, "/two"))));
            try (Download download = control.as(dee).read("/two")) {
                assertThat(Channels.newInputStream(download.channel())).hasContent("stored once ".repeat(500));
            }
            assertThatThrownBy(() -> control.as(dee).read("/one")).isInstanceOf(NoSuchFileException.class);
            assertThat(open.fileSystem().getPath("/one")).hasContent("stored once ".repeat(500));
        }
    }

    private Path vault(String name) {
        return samples.path("/vaults/" + name);
    }

    private static void assertWhole(String name, FileSystem files) throws IOException {
        String longName = "/docs/" + "long".repeat(50);
        Stream<String> everywhere = Stream.of(
                "/",
                "/after",
                "/caf\u00e9",
                "/docs",
                "/docs/empty",
                longName,
                "/docs/nothing",
                "/docs/two chunks",
                "/link");
        Stream<String> many = name.equals("protected")
                ? Stream.concat(Stream.of("/many"), IntStream.range(0, 150).mapToObj(i -> "/many/" + i))
                : Stream.empty();
        try (Stream<Path> all = Files.walk(files.getPath("/"))) {
            assertThat(all.map(Path::toString))
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(everywhere, many).toList());
        }
        assertThat(files.getPath("/after")).hasContent("written after the removal");
        assertThat(files.getPath("/caf\u00e9")).usingCharset(UTF_8).hasContent("from 2001");
        assertThat(Files.getLastModifiedTime(files.getPath("/caf\u00e9")).toInstant())
                .isEqualTo(Instant.parse("2001-02-03T04:05:06Z"));
        assertThat(files.getPath("/docs/empty")).isEmptyDirectory();
        assertThat(files.getPath(longName)).hasContent("a long name");
        assertThat(files.getPath("/docs/nothing")).isEmptyFile();
        assertThat(files.getPath("/docs/two chunks")).hasContent("0123456789".repeat(3300));
        assertThat(Files.readSymbolicLink(files.getPath("/link"))).hasToString("docs/two chunks");
    }
}
