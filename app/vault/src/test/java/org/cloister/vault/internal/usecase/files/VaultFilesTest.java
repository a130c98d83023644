package org.cloister.vault.internal.usecase.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.cut;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.model.VaultEntry.Type;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultFilesTest {
    private TestVault vault;
    private VaultFiles files;

    @BeforeEach
    void open(@TempDir Path tmp) throws IOException {
        vault = new TestVault(tmp, Mode.SGX);
        files = new VaultFiles(vault.fs);
        vault.write("a/b/f", "hello");
        vault.fs.replaceWithLink(vault.path("link"), "a/b/", null);
    }

    @AfterEach
    void close() throws IOException {
        vault.close();
    }

    @Test
    void listsAFolderATreeOrOneEntry() throws IOException {
        assertThat(files.list("/", true).entries())
                .extracting(VaultEntry::path, VaultEntry::type, VaultEntry::size, VaultEntry::linkTarget)
                .containsExactly(
                        tuple("/a", Type.DIR, 0L, null),
                        tuple("/a/b", Type.DIR, 0L, null),
                        tuple("/a/b/f", Type.FILE, 5L, null),
                        tuple("/link", Type.LINK, 4L, "a/b/"));
        assertThat(paths(files.list("", false))).containsExactly("/a", "/link");
        assertThat(paths(files.list("a/b/f", true))).containsExactly("/a/b/f");
        assertThat(paths(files.list("link", true))).containsExactly("/link");
        assertRefused(Reason.INVALID_INPUT, () -> files.list("a\0", false)).contains("NUL");
    }

    @Test
    void aCutFileIsListedAsDamagedAndNotAsShorter() throws IOException {
        cut(vault.payload("a/b/f"), 68);

        Listing listing = files.list("/", true);
        assertThat(paths(listing)).containsExactly("/a", "/a/b", "/link");
        assertThat(listing.problems())
                .extracting(Problem::path, Problem::reason)
                .containsExactly(tuple("/a/b/f", Reason.DAMAGED));
    }

    @Test
    void cyclesAndFoldersWithTwoNamesEndInAProblem() throws IOException {
        files.mkdir("a/b/cycle", false);
        files.mkdir("a/twin", false);
        Files.copy(vault.payload("a"), vault.payload("a/b/cycle"), REPLACE_EXISTING);
        Files.copy(vault.payload("a/b"), vault.payload("a/twin"), REPLACE_EXISTING);

        assertThat(files.list("/", true).problems())
                .extracting(Problem::path, Problem::reason)
                .containsExactly(tuple("/a/b/cycle", Reason.SYNCING), tuple("/a/twin", Reason.SYNCING));
        files.remove("a", true);
        assertThat(vault.names("/")).containsExactly("link");
    }

    @Test
    void aTreeThatIsTooDeepEndsInAProblem() throws IOException {
        files.mkdir("d/".repeat(Depth.MAX), true);
        files.move("d", "a");

        assertThat(files.list("/", true).problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("nested more than");
        assertRefused(Reason.INVALID_INPUT, () -> files.remove("a", true)).contains("nested more than");
    }

    @Test
    void catWritesAFileAndNothingElse() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        files.cat("a/b/f", out);

        assertThat(out.toString(UTF_8)).isEqualTo("hello");
        assertThatThrownBy(() -> files.cat("a", out)).hasMessage("/a: is a folder");
        assertThatThrownBy(() -> files.cat("link", out)).hasMessage("/link: is a link");
    }

    @Test
    void mkdirMakesParentsOnlyWhenAsked() throws IOException {
        assertThatThrownBy(() -> files.mkdir("x/y", false)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> files.mkdir("a", false)).isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> files.mkdir("a/b/f/g", true)).isInstanceOf(FileAlreadyExistsException.class);
        files.mkdir("x/y", true);
        files.mkdir("x/y", true);

        assertThat(paths(files.list("x", true))).containsExactly("/x/y");
    }

    @Test
    void removingAFolderWithAnEmptyIdLeavesTheRoot() throws IOException {
        cut(vault.payload("a/b"), 0);

        assertRefused(Reason.INVALID_INPUT, () -> files.remove("a", false)).contains("-r");
        assertRefused(Reason.INVALID_INPUT, () -> files.remove("a/..", true)).contains("root");
        assertRefused(Reason.INVALID_INPUT, () -> files.remove("a/typo/..", true))
                .contains("ends in");
        files.remove("a", true);
        assertThat(vault.names("/")).containsExactly("link");
    }

    @Test
    void movesAsMvDoes() throws IOException {
        vault.write("g", "replaced");
        files.move("a/b/f", "g");
        files.move("g", "a");
        files.move("a/b", "/");
        files.move("link", "b/renamed");

        assertThat(paths(files.list("/", true))).containsExactly("/a", "/a/g", "/b", "/b/renamed");
        assertThat(vault.read("a/g")).isEqualTo("hello");
        assertThatThrownBy(() -> files.move("a", "a")).hasMessageContaining("into itself");
        assertThatThrownBy(() -> files.move("b", "a/g")).hasMessageContaining("is not a folder");
        assertThatThrownBy(() -> files.move("/", "a")).hasMessageContaining("root");
    }

    private static List<String> paths(Listing listing) {
        return listing.entries().stream().map(VaultEntry::path).toList();
    }
}
