package org.cloister.vault.internal.protect;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The lists and texts of a ledger's files. */
final class Codec {
    private Codec() {}

    static byte[] encode(Consumer<ByteArrayDataOutput> writer) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        writer.accept(out);
        return out.toByteArray();
    }

    /** Empty if the bytes are malformed, which only someone with the ledger's keys can make them. */
    static <T> Optional<T> decode(byte[] bytes, Function<ByteBuffer, T> reader) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            return Optional.of(reader.apply(in)).filter(_ -> !in.hasRemaining());
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    static <T> void writeList(ByteArrayDataOutput out, Collection<T> items, Function<T, byte[]> encoder) {
        out.writeInt(items.size());
        items.forEach(item -> out.write(encoder.apply(item)));
    }

    static <T> List<T> readList(ByteBuffer in, Function<ByteBuffer, T> reader) {
        return readList(in, in.remaining(), reader);
    }

    static <T> List<T> readList(ByteBuffer in, int most, Function<ByteBuffer, T> reader) {
        int count = in.getInt();
        checkArgument(count >= 0 && count <= most);
        List<T> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(reader.apply(in));
        }
        return List.copyOf(items);
    }

    static void writeText(ByteArrayDataOutput out, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeShort(bytes.length);
        out.write(bytes);
    }

    static String readText(ByteBuffer in) {
        byte[] bytes = new byte[Short.toUnsignedInt(in.getShort())];
        in.get(bytes);
        checkArgument(Utf8.isWellFormed(bytes));
        return new String(bytes, UTF_8);
    }
}
