package org.cloister.vault.internal.protect;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import java.nio.ByteBuffer;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.record.Id;

/**
 * What the ledger says of one name. While a change is under way it allows the old version and the new.
 *
 * @param isMerged whether its versions are those that two writers made at once, of which a sync client keeps both
 * @param writer who wrote the line
 * @param count that writer's counter then
 */
public record Line(Name name, List<Version> versions, boolean isMerged, long writer, long count) {
    /** Each writer of a fork may bring a few. */
    private static final int MAX_VERSIONS = 4 * Clock.MAX_WRITERS;

    /** Whether it leaves storage no choice. */
    boolean isSettled() {
        return versions.size() == 1 && !(versions.getFirst() instanceof Version.Open);
    }

    public boolean allows(Version found) {
        return versions.contains(found)
                || (found instanceof Version.File file && versions.contains(new Version.Open(file.key())));
    }

    boolean isAbsent() {
        return versions.equals(List.of(Version.ABSENT));
    }

    byte[] bytes() {
        return Codec.encode(out -> {
            Codec.writeText(out, name.folder());
            Codec.writeText(out, name.text());
            Codec.writeList(out, versions, version -> Codec.encode(each -> write(each, version)));
            out.writeBoolean(isMerged);
            out.writeLong(writer);
            out.writeLong(count);
        });
    }

    static Line read(ByteBuffer in) {
        Name name = new Name(Codec.readText(in), Codec.readText(in));
        List<Version> versions = Codec.readList(in, MAX_VERSIONS, Line::readVersion);
        byte merged = in.get();
        checkArgument(!versions.isEmpty() && (merged == 0 || merged == 1));
        return new Line(name, versions, merged == 1, in.getLong(), in.getLong());
    }

    private static void write(ByteArrayDataOutput out, Version version) {
        switch (version) {
            case Version.Absent _ -> out.write(0);
            case Version.Folder folder -> {
                out.write(1);
                Codec.writeText(out, folder.id());
            }
            case Version.Link link -> {
                out.write(2);
                out.write(link.hash().bytes());
            }
            case Version.File file -> {
                out.write(3);
                out.write(file.key().bytes());
                out.writeLong(file.size());
                out.write(file.chunks().bytes());
            }
            case Version.Open open -> {
                out.write(4);
                out.write(open.key().bytes());
            }
        }
    }

    private static Version readVersion(ByteBuffer in) {
        return switch (in.get()) {
            case 0 -> Version.ABSENT;
            case 1 -> new Version.Folder(Codec.readText(in));
            case 2 -> new Version.Link(Id.read(in));
            case 3 -> {
                Version.File file = new Version.File(Id.read(in), in.getLong(), MultisetHash.read(in));
                checkArgument(
                        file.size() >= 0 && file.chunks().count() == Math.ceilDiv(file.size(), Engine.CHUNK_BYTES));
                yield file;
            }
            case 4 -> new Version.Open(Id.read(in));
            default -> throw new IllegalArgumentException("no such kind of version");
        };
    }
}
