package org.cloister.vault.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.TeamProfile;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;
import org.cloister.vault.internal.usecase.Workspace;

/**
 * What a release stored, on a disk in memory, where the paths that its profiles remember still hold. A round trip cannot
 * show that stored data stays readable: it passes when a label or a field changes on both sides.
 *
 * <p>A released archive is never made again, and what the tests expect of it never changes.
 */
final class Samples implements AutoCloseable, User {
    static final Instant MADE = Instant.parse("2026-12-25T12:00:00Z");

    /** Ends the name of an entry that holds the name of an equal one. Profiles keep copies of a team's large records. */
    private static final String SAME_AS = ".same-as";

    private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix().toBuilder()
            .setAttributeViews("basic", "owner", "posix", "unix")
            .setWorkingDirectory("/")
            .build());
    private final Deque<Workspace> opened = new ArrayDeque<>();

    static Samples ofFormat1() throws IOException {
        Samples samples = new Samples();
        try (InputStream archive = Samples.class.getResourceAsStream("/format-1.zip")) {
            samples.unpack(new ZipInputStream(archive));
        }
        return samples;
    }

    static Password password() {
        return new Password("the caf\u00e9's password".toCharArray());
    }

    /** The profile of a program that uses the libraries. */
    TeamProfile program(Engine engine) {
        return new TeamProfile(path("/profiles/program"), engine, engine.importKey(new byte[Key.BYTES]));
    }

    Path path(String path) {
        return disk.getPath(path);
    }

    /** Someone's profile, with the real password stretch and a clock at which no certificate has ended. */
    Workspace as(String person, EngineKind engine) {
        opened.push(new Workspace(path("/profiles/" + person), engine, this, InstantSource.fixed(MADE)));
        return opened.element();
    }

    void pack(OutputStream out) throws IOException {
        Map<Id, String> first = new HashMap<>();
        try (ZipOutputStream zip = new ZipOutputStream(out);
                Stream<Path> all = Files.walk(path("/"))) {
            for (Path each : all.skip(1).sorted().toList()) {
                String name = each.toString().substring(1);
                byte[] bytes = Files.isDirectory(each) ? new byte[0] : Files.readAllBytes(each);
                String twin = bytes.length > 1024 ? first.putIfAbsent(Id.hash(bytes), name) : null;
                String suffix = Files.isDirectory(each) ? "/" : twin == null ? "" : SAME_AS;
                zip.putNextEntry(new ZipEntry(name + suffix).setLastModifiedTime(Files.getLastModifiedTime(each)));
                zip.write(twin == null ? bytes : twin.getBytes(UTF_8));
            }
        }
    }

    @Override
    public Password profilePassword(boolean isNew) {
        return new Password("the profile's password".toCharArray());
    }

    @Override
    public void confirm(String question) {}

    @Override
    public void notice(String message) {}

    @Override
    public void close() throws IOException {
        opened.forEach(Workspace::close);
        disk.close();
    }

    private void unpack(ZipInputStream zip) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            Path each = path(entry.getName().replace(SAME_AS, ""));
            times.put(each, entry.getLastModifiedTime());
            if (entry.isDirectory()) {
                Files.createDirectory(each);
            } else if (entry.getName().endsWith(SAME_AS)) {
                Files.copy(path(new String(zip.readAllBytes(), UTF_8)), each);
            } else {
                Files.copy(zip, each);
            }
        }
        for (Map.Entry<Path, FileTime> time : times.entrySet()) {
            Files.setLastModifiedTime(time.getKey(), time.getValue());
        }
    }
}
