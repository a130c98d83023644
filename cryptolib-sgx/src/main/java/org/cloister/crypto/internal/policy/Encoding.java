package org.cloister.crypto.internal.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The binary form of {@code docs/formats/attributes.md}. Whatever is read writes back to the same bytes. */
public final class Encoding {
    /** That of a set of attributes. */
    public static final Comparator<Condition> ORDER = Comparator.comparing(Encoding::bytes, Arrays::compareUnsigned);

    private static final byte POLICY = 1;
    private static final byte ATTRIBUTES = 2;
    private static final byte GATE = 0;

    private final ByteBuffer in;
    private final Limits limits = new Limits();

    private Encoding(ByteBuffer in) {
        this.in = in;
    }

    public static byte[] write(Formula policy) {
        return join(new byte[] {POLICY}, List.of(policy));
    }

    public static byte[] write(List<Condition> attributes) {
        return join(new byte[] {ATTRIBUTES}, attributes);
    }

    public static Optional<Formula> readPolicy(byte[] bytes) {
        return read(bytes, POLICY, reader -> reader.formula(0)).filter(policy -> Arrays.equals(write(policy), bytes));
    }

    public static Optional<List<Condition>> readAttributes(byte[] bytes) {
        return read(bytes, ATTRIBUTES, Encoding::attributes).filter(set -> Arrays.equals(write(set), bytes));
    }

    private static byte[] join(byte[] head, List<? extends Formula> parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(head);
        parts.forEach(part -> out.writeBytes(bytes(part)));
        return out.toByteArray();
    }

    private static byte[] bytes(Formula formula) {
        return switch (formula) {
            case Gate(int threshold, List<Formula> children) ->
                join(new byte[] {GATE, (byte) threshold, (byte) children.size()}, children);
            case Condition(Relation relation, String name, String text, long number) -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                out.write(relation.code());
                writeString(out, name);
                if (relation == Relation.TEXT) {
                    writeString(out, text);
                } else if (relation.isNumeric()) {
                    out.writeBytes(
                            ByteBuffer.allocate(Long.BYTES).putLong(number).array());
                }
                yield out.toByteArray();
            }
        };
    }

    private static void writeString(ByteArrayOutputStream out, String string) {
        byte[] bytes = string.getBytes(UTF_8);
        out.write(bytes.length);
        out.writeBytes(bytes);
    }

    /** Gives the canonical value nearest to the bytes. If they are not canonical, it writes back to others. */
    private static <T> Optional<T> read(byte[] bytes, byte form, Function<Encoding, T> body) {
        try {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            return in.get() == form ? Optional.of(body.apply(new Encoding(in))) : Optional.empty();
        } catch (BufferUnderflowException | IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private Formula formula(int depth) {
        byte tag = in.get();
        if (tag != GATE) {
            return condition(tag);
        }
        int threshold = u8();
        int count = u8();
        check(depth < Limits.DEPTH && threshold >= 1 && threshold <= count);
        List<Formula> children = new ArrayList<>();
        while (children.size() < count) {
            children.add(formula(depth + 1));
        }
        return Gate.of(threshold, children);
    }

    private List<Condition> attributes() {
        List<Condition> attributes = new ArrayList<>();
        do {
            Condition next = condition(in.get());
            check(!next.relation().isComparison());
            if (!attributes.isEmpty()) {
                Condition last = attributes.getLast();
                boolean secondNumber =
                        last.relation().isNumeric() && last.name().equals(next.name());
                check(ORDER.compare(last, next) < 0 && !secondNumber);
            }
            attributes.add(next);
        } while (in.hasRemaining());
        return attributes;
    }

    private Condition condition(byte tag) {
        Relation relation = Arrays.stream(Relation.values())
                .filter(known -> known.code() == tag)
                .findAny()
                .orElseThrow(IllegalArgumentException::new);
        boolean hasText = relation == Relation.TEXT;
        Condition condition =
                new Condition(relation, string(), hasText ? string() : "", relation.isNumeric() ? in.getLong() : 0);
        check(Words.isName(condition.name()) && (!hasText || Words.isText(condition.text())));
        check(condition.canBeMet() && limits.admit(condition));
        return condition;
    }

    private String string() {
        byte[] bytes = new byte[u8()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }

    private int u8() {
        return Byte.toUnsignedInt(in.get());
    }

    private static void check(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
