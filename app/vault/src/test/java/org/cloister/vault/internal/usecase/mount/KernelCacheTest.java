package org.cloister.vault.internal.usecase.mount;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.vault.internal.usecase.Programs.succeeds;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.usecase.TestOpenVaults;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the kernel has cached of a mounted vault never stands in for what the vault holds. */
@Timeout(300)
class KernelCacheTest {
    @TempDir
    Path tmp;

    private Path here;

    @BeforeEach
    void chooseMountPoint() {
        here = tmp.resolve("mounted here");
    }

    @Test
    void aFileThatIsReplacedFromOutsideOpensWholeWhateverTheKernelHasCached() throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Mount _ = mount(vault)) {
            for (String text : List.of("short", "long".repeat(30_000), "", "same", "size")) {
                vault.write("f", text);
                try (FileChannel file = FileChannel.open(here.resolve("f"))) {
                    assertThat(file.size()).isEqualTo(text.length());
                }
                assertThat(Files.readString(here.resolve("f"))).isEqualTo(text);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatIsCutWhileOpenIsAnErrorWhoeverLooksAtItsSize(boolean byListing) throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Mount _ = mount(vault)) {
            vault.write("f", "x".repeat(CHUNK_BYTES));
            long oneChunk = Files.size(vault.payload("f"));
            vault.write("f", "x".repeat(3 * CHUNK_BYTES));
            try (InputStream reader = Files.newInputStream(here.resolve("f"));
                    FileChannel stored = FileChannel.open(vault.payload("f"), WRITE)) {
                stored.truncate(oneChunk);
                if (byListing) {
                    assertThat(here.toFile().list()).containsExactly("f");
                } else {
                    assertThat(succeeds("stat", "--cached=never", here.resolve("f")))
                            .isTrue();
                }

                assertThatIOException().isThrownBy(reader::readAllBytes).withMessageContaining("Input/output error");
            }
        }
    }

    @Test
    void aReplacedFileThatIsStillOpenPutsNoneOfItsPagesIntoTheNewOne() throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Mount _ = mount(vault)) {
            vault.write("f", "the old version");
            try (InputStream early = Files.newInputStream(here.resolve("f"))) {
                vault.write("f", "new");
                assertThat(here.toFile().list()).containsExactly("f");
                assertThat(early).hasContent("the old version");
            }
            try (InputStream early = Files.newInputStream(here.resolve("f"))) {
                vault.write("f", "newer");
                try (InputStream late = Files.newInputStream(here.resolve("f"))) {
                    Throwable refusal = catchThrowable(early::read);

                    assertThat(late).hasContent("newer");
                    assertThat(refusal).hasMessageContaining("Stale file handle");
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1025, 4096})
    void aNameThatIsTooLongForTheKernelHidesNoOther(int length) throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Mount _ = mount(vault)) {
            for (String name : List.of("a", "m".repeat(length), "n".repeat(1024), "z")) {
                vault.write(name, "text");
            }

            assertThat(here.toFile().list()).containsExactly("a", "n".repeat(1024), "z");
        }
    }

    @Test
    void aListingThatTakesManyRequestsNeverGivesTheKernelAnOldSize() throws Exception {
        try (TestVault vault = new TestVault(tmp, Mode.SGX);
                Mount _ = mount(vault)) {
            List<Path> files = IntStream.range(100, 400)
                    .mapToObj(number -> here.resolve(number + "n".repeat(100)))
                    .toList();
            for (Path file : files) {
                Files.createFile(file);
            }
            try (DirectoryStream<Path> stream = Files.newDirectoryStream(here)) {
                Iterator<Path> names = stream.iterator();
                List<Path> listed = new ArrayList<>(List.of(names.next()));
                Files.writeString(files.getLast(), "grown");
                names.forEachRemaining(listed::add);

                assertThat(listed).isEqualTo(files);
                assertThat(files.getLast()).hasSize(5);
            }
        }
    }

    private Mount mount(TestVault vault) throws IOException {
        return new Mounts(tmp.resolve("profile"))
                .mount(vault.dir, MountTest.onFolder(here, false), intent -> TestOpenVaults.of(vault, intent), _ -> {});
    }
}
