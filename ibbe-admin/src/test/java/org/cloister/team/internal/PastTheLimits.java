package org.cloister.team.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.Refusals.assertRefused;

import com.google.common.collect.Iterators;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.stream.SealedStream;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.dcap.Collateral;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.machine.Register;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.lists.ApplicantReader;
import org.cloister.team.internal.model.lists.MemberList;
import org.cloister.team.internal.tls.Der;
import org.cloister.team.internal.trust.TrustFolder;

/**
 * Gives the readers more than {@code docs/limits.md} allows, and more than the heap that {@link SmallHeapTest} gives
 * this. {@code -Dcloister.long=true} adds the inputs that take long to make.
 */
final class PastTheLimits {
    static final int HEAP_MIB = 96;

    /** Records of the greatest size, which together are larger than the heap. */
    private static final int FLOOD = HEAP_MIB / 2 + 2;

    private static final String ACCENTS = "\u0301\u0323".repeat(240_000);

    private PastTheLimits() {}

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        floodsOfRecords(RogueTeam.in(root.resolve("records")));
        floodOfEvidence(RogueTeam.in(root.resolve("evidence")).known());
        floodOfPacks(RogueTeam.in(root.resolve("packs")).known());
        hugeFiles(RogueTeam.in(root.resolve("huge")).known());
        lists();
        text();
        certificates();
        if (Boolean.getBoolean("cloister.long")) {
            tenMillionAddresses();
            aMillionFiles(RogueTeam.in(root.resolve("files")).known());
        }
    }

    private static void floodsOfRecords(RogueTeam team) throws IOException {
        KnownTeam known = team.known();
        SignedRecord head = team.log("second", List.of(), team.log("first", List.of()));
        Path folder = known.folder().log().path();
        for (int i = 0; i < FLOOD; i++) {
            byte[] forged = new byte[Preamble.MAX_LENGTH];
            new Preamble(1, 2, forged.length).writeTo(ByteBuffer.wrap(forged)).putInt(i);
            sparse(folder.resolve(Id.hash(forged) + ".rec"), Arrays.copyOf(forged, 16), forged.length);
        }
        TeamState state = Team.read(known).current();
        assertThat(state.entry().id()).isEqualTo(head.id());
        folder = Files.move(folder, folder.resolveSibling("machines"));
        assertThat(new Register(known).heads()).isEmpty();
        Files.move(folder, folder.resolveSibling("requests"));
        assertRefused(DAMAGED, () -> known.folder().requests().readAll(new ArrayList<>()))
                .contains("64 MiB of records");
        assertThat(new Enrolment(known).pending(state)).isEmpty();
    }

    private static void floodOfEvidence(KnownTeam known) throws IOException {
        Path folder = Files.createDirectories(known.folder().path().resolve("trust"));
        for (int i = 0; i < FLOOD; i++) {
            byte[] request = new Draft(Kind.REPLICATION_REQUEST)
                    .time(1, Instant.EPOCH)
                    .text(2, "number " + i)
                    .u8(3, 4)
                    .id(4, known.id())
                    .id(5, known.id())
                    .bytes(6, new byte[PublicKeys.BYTES])
                    .unsigned();
            byte[] evidence = new Evidence(request, new byte[0], new byte[2_090_000], null).bytes();
            sparse(folder.resolve(Id.hash(evidence) + ".rec"), Arrays.copyOf(evidence, 1000), evidence.length);
        }
        assertThat(new TrustFolder(known).replications()).hasSize(8);
    }

    private static void floodOfPacks(KnownTeam known) throws IOException {
        Path folder = Files.createDirectories(known.folder().log().path());
        for (int i = 0; i < FLOOD; i++) {
            byte[] cover = new Draft(Kind.PACK_COVER)
                    .bytes(2, new byte[16])
                    .u32(5, 0)
                    .id(6, Id.random())
                    .bytes(7, new byte[2_090_000])
                    .unsigned();
            sparse(folder.resolve(Id.hash(cover) + ".pack"), Arrays.copyOf(cover, 1000), cover.length);
        }
        assertRefused(DAMAGED, () -> Team.read(known)).contains(folder.toString(), "8 MiB of packs' covers");
    }

    private static void hugeFiles(KnownTeam known) throws IOException {
        byte[] start = new Draft(Kind.KNOWN_TEAM).text(1, "/").unsigned();
        Id id = Id.random();
        sparse(known.folder().objects().path().resolve(id + ".rec"), start, 1 << 30);
        assertRefused(DAMAGED, () -> known.folder().objects().read(id));
        sparse(known.home().resolve("team.rec"), start, 1 << 30);
        assertRefused(DAMAGED, () -> KnownTeam.list(known.home().getParent()));
        sparse(known.deviceFile(), start, 1 << 30);
        assertRefused(DAMAGED, () -> OwnDevice.of(known));

        byte[] header = new Preamble(1, 150, Integer.MAX_VALUE)
                .writeTo(ByteBuffer.allocate(Preamble.BYTES))
                .array();
        assertRefused(DAMAGED, () -> SealedStream.read(new ByteArrayInputStream(header)))
                .contains("header");
    }

    private static void lists() {
        for (String line :
                List.of("t".repeat(999_000), "a,".repeat(499_000), ACCENTS + "@a.test", "a@b ".repeat(240_000))) {
            assertRefused(INVALID_INPUT, () -> MemberList.read(endless(_ -> line + "\n"), "list"))
                    .contains("line 1");
            assertRefused(INVALID_INPUT, () -> ApplicantReader.read(endless(_ -> line + "\n"), "list"))
                    .contains("line 1", "10,000 characters");
        }
        assertRefused(INVALID_INPUT, () -> MemberList.parse("email,Member Type\na@b.test," + ACCENTS, "list"));
    }

    private static void text() {
        assertRefused(INVALID_INPUT, () -> Policy.parse("(".repeat(60_000))).contains("16 levels");
        assertRefused(INVALID_INPUT, () -> Attributes.parse("a,".repeat(40_000) + "a"))
                .contains("65536 characters");
        assertRefused(INVALID_INPUT, () -> Address.parse(ACCENTS)).contains("254 bytes");
        assertRefused(INVALID_INPUT, () -> Names.check(ACCENTS)).contains("128 bytes");
        assertRefused(INVALID_INPUT, () -> Code.parse(ACCENTS));
    }

    private static void certificates() {
        String nested = "3080".repeat(100_000) + "0000".repeat(100_000);
        assertThatThrownBy(() -> Der.privateKey(HexFormat.of().parseHex(nested)))
                .hasMessage("too large");
        assertThatThrownBy(() -> Der.certificate(HexFormat.of().parseHex(nested)))
                .hasMessage("too large");
        Map.of(
                        "{\"root_ca_crl\":\"" + nested + "\"}",
                        "128 KiB",
                        "[".repeat(1 << 20),
                        "not JSON",
                        " ".repeat(1 << 21),
                        "1 MiB")
                .forEach((json, cause) -> assertRefused(INVALID_INPUT, () -> Collateral.parse(json.getBytes(UTF_8)))
                        .contains(cause));
    }

    private static void tenMillionAddresses() {
        assertRefused(INVALID_INPUT, () -> MemberList.read(endless(n -> "user" + n + "@example.org\n"), "list"))
                .contains("line 10000001");
    }

    private static void aMillionFiles(KnownTeam known) throws IOException {
        Path folder = Files.createDirectories(known.folder().log().path());
        Path file = folder;
        for (int i = 0; i <= 1_000_000; i++) {
            Path next = folder.resolve("%064x.rec".formatted(i));
            // Links, since a small disk has fewer inodes than this.
            file = i % 1000 == 0 ? Files.createFile(next) : Files.createLink(next, file);
        }
        assertRefused(DAMAGED, () -> Team.read(known)).contains("1,000,000 files");
    }

    /** A file that is zero after its start, and takes next to no room. */
    private static void sparse(Path file, byte[] start, long length) throws IOException {
        Folders.put(file, start);
        try (RandomAccessFile grown = new RandomAccessFile(file.toFile(), "rw")) {
            grown.setLength(length);
        }
    }

    private static InputStream endless(IntFunction<String> lines) {
        Iterator<InputStream> parts = IntStream.iterate(0, number -> number + 1)
                .<InputStream>mapToObj(
                        number -> new ByteArrayInputStream(lines.apply(number).getBytes(UTF_8)))
                .iterator();
        return new SequenceInputStream(Iterators.asEnumeration(parts));
    }
}
