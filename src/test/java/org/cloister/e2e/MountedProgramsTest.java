package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary programs on a FUSE mount of each mode. {@code -Dcloister.fsx=N} sets the number of fsx's operations. */
@ParameterizedClass
@Execution(ExecutionMode.SAME_THREAD) // The two modes take turns with the static fields.
@ValueSource(strings = {"v1", "sgx"})
class MountedProgramsTest {
    @TempDir
    static Path root;

    private static Path folder;
    private static Mounter user;

    @Parameter
    String mode;

    @BeforeParameterizedClassInvocation
    static void mount(String mode) throws Exception {
        Mounter.assumeFuse();
        folder = Files.createDirectory(root.resolve(mode));
        user = new Mounter(folder, "user");
        user.does("create vault --mode " + mode);
        user.mount("vault m");
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void lock() throws Exception {
        if (user != null) {
            try (Mounter last = user) {
                last.does("lock m");
            }
            for (String place : List.of("vault", "profiles", "tmp")) {
                assertThat(Trees.holding(folder.resolve(place), Person.MARKER)).isEmpty();
            }
        }
    }

    @Test
    void fsx() throws Exception {
        user.assumeTool("fsx");

        assertThat(user.runs("fsx -S 1 -P . -N " + Integer.getInteger("cloister.fsx", 1000) + " m/fsx")
                        .out())
                .contains("A-OK");
    }

    @Test
    void gitClonesCollectsAndChecks() throws Exception {
        user.assumeTool("git");
        Trees.sample(folder.resolve("origin"));

        assertThat(user.runs("""
                export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
                commit() { git -C "$1" add -A; git -C "$1" -c user.name=A -c user.email=a@example.org commit -qm "$2"; }
                git init -q origin
                echo true > origin/run; chmod +x origin/run
                commit origin first
                git clone -q origin m/clone
                for n in 1 2 3; do echo $n >> m/clone/run; commit m/clone $n; done
                git -C m/clone gc -q --prune=now
                git -C m/clone fsck --full --strict
                git -C m/clone status --porcelain
                git -C m/clone rev-list --count HEAD
                """).out()).isEqualTo("4\n");
    }

    @Test
    void sqliteStaysSoundWithTwoWritersInEachJournalMode() throws Exception {
        user.assumeTool("sqlite3");

        assertThat(user.runs("""
                fill() {
                  for _ in 1 2 3; do
                    sqlite3 -cmd '.timeout 60000' "$1" 'insert into t select randomblob(900) from generate_series(1, 100)'
                  done
                }
                for journal in delete wal; do
                  sqlite3 m/$journal.db "pragma journal_mode=$journal; create table t(b); create index i on t(b)"
                  fill m/$journal.db & fill m/$journal.db; wait $!
                  sqlite3 m/$journal.db 'delete from t where rowid % 2; vacuum; pragma integrity_check; select count(*) from t'
                done
                """).out().lines()).containsExactly("delete", "ok", "300", "wal", "ok", "300");
    }

    @Test
    void aSecondRsyncCopiesNothing() throws Exception {
        user.assumeTool("rsync");
        Path tree = Trees.sample(folder.resolve("tree"));

        assertThat(user.runs("ln -s empty/ tree/slash; rsync -ai tree m/").out())
                .contains("size-1");
        assertThat(user.runs("rsync -ai tree m/").out()).isEmpty();
        assertThat(Trees.describe(folder.resolve("m/tree"))).isEqualTo(Trees.describe(tree));
    }

    @Test
    void aSaveByRenameLeavesAReaderItsVersion() throws Exception {
        assertThat(user.runs("""
                mkdir m/office; cd m/office
                echo first > report; exec 3< report
                echo second > .~report; sync .~report
                mv report report.bak; mv .~report report; rm report.bak
                echo third > .~report; mv .~report report; sync .
                cat - report <&3; ls
                """).out().lines()).containsExactly("first", "third", "report");
    }

    @Test
    void anOldTimeStaysAndAnEditAdvancesTheCiphertextsTime() throws Exception {
        FileTime old = FileTime.from(Instant.parse("2002-02-03T04:05:06Z"));
        Files.setLastModifiedTime(Files.write(folder.resolve("old"), Trees.random(100_000)), old);

        user.runs("cp -p old m/old; cmp old m/old; touch -d 2001-02-03T04:05:06Z m/older; cat m/older");
        List<Path> stored = Trees.below(folder.resolve("vault")).stream()
                .filter(file -> file.toFile().lastModified() == old.toMillis())
                .toList();
        assertThat(stored).hasSize(1);
        assertThat(Files.getLastModifiedTime(folder.resolve("m/old"))).isEqualTo(old);
        assertThat(Files.getLastModifiedTime(folder.resolve("m/older"))).hasToString("2001-02-03T04:05:06Z");

        user.runs("printf x | dd of=m/old seek=5 bs=1 conv=notrunc status=none");
        assertThat(Files.getLastModifiedTime(stored.getFirst()))
                .isGreaterThanOrEqualTo(Files.getLastModifiedTime(folder.resolve("password")));
    }

    @Test
    void behavesAsPosixAsks() throws Exception {
        assertThat(user.runs("""
                mkdir m/posix; cd m/posix
                why() { "$@" 2>&1 | sed 's/.*: //' || true; }
                mkdir -m 700 private; stat -c %a private
                echo kept | tee private/._resource > private/file
                why rmdir private; cat private/._resource
                why touch $(printf 'n%.0s' {1..256})
                why touch $'\\xff'
                why truncate -s 100T huge; stat -c %s huge
                head -c 70000 /dev/urandom > data; du -B512 data | cut -f1
                exec 3>> log; echo one >&3; echo two >> log; echo three >&3; paste -s log
                """).out().lines())
                .containsExactly(
                        "700",
                        "Directory not empty",
                        "kept",
                        "File name too long",
                        "Invalid or incomplete multibyte or wide character",
                        "No space left on device",
                        "0",
                        "137",
                        "one\ttwo\tthree");
    }
}
