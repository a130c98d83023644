package org.cloister.team.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;

/**
 * Whom a user key is for. A person whose devices are voided gets a new generation, so that their old key fits nothing.
 *
 * @param generation in hexadecimal; empty at first
 */
public record Identity(Address address, String generation) {
    public static Identity first(Address address) {
        return new Identity(address, "");
    }

    /** Where a person stands in partitions and in the people's tree, in every generation. */
    public static Id positionOf(Id team, Address address) {
        return Id.hash(Context.of("position", team.bytes(), address.text().getBytes(UTF_8)));
    }

    /** H(u), big-endian. With its top two bits cleared it lies below the order of the groups. */
    byte[] scalar(Id team) {
        byte[] hash = Id.hash(Context.of("identity", team.bytes(), addressBytes(), generationBytes()))
                .bytes();
        hash[0] &= 0x3f;
        return hash;
    }

    public byte[] bytes() {
        byte[] name = addressBytes();
        byte[] suffix = generationBytes();
        byte[] bytes = new byte[2 + name.length + suffix.length];
        bytes[0] = (byte) name.length;
        System.arraycopy(name, 0, bytes, 1, name.length);
        bytes[1 + name.length] = (byte) suffix.length;
        System.arraycopy(suffix, 0, bytes, 2 + name.length, suffix.length);
        return bytes;
    }

    public static byte[] encode(List<Identity> identities) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        identities.forEach(identity -> out.writeBytes(identity.bytes()));
        return out.toByteArray();
    }

    /** Reads a field that holds exactly one identity. */
    static Identity read(Fields fields, int tag) throws CloisterException {
        List<Identity> identities = decode(fields, fields.bytes(tag));
        fields.check(identities.size() == 1);
        return identities.getFirst();
    }

    /** The source is the record that the list came from, which is damaged if the list is. */
    static List<Identity> decode(Fields source, byte[] list) throws CloisterException {
        List<Identity> identities = new ArrayList<>();
        try {
            for (ByteBuffer in = ByteBuffer.wrap(list); in.hasRemaining(); ) {
                Address address = new Address(text(part(in)));
                identities.add(new Identity(address, HexFormat.of().formatHex(part(in))));
            }
        } catch (BufferUnderflowException | CharacterCodingException e) {
            source.check(false);
        }
        return identities;
    }

    /** The length of the identity that starts there, in bytes that are known to be good. */
    static int lengthAt(ByteBuffer encoded, int start) {
        int address = 1 + Byte.toUnsignedInt(encoded.get(start));
        return address + 1 + Byte.toUnsignedInt(encoded.get(start + address));
    }

    /** Only the slower decoder refuses what is not UTF-8, and a large group has a million addresses. */
    private static String text(byte[] bytes) throws CharacterCodingException {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0
                ? text
                : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }

    private static byte[] part(ByteBuffer in) {
        byte[] part = new byte[Byte.toUnsignedInt(in.get())];
        in.get(part);
        return part;
    }

    private byte[] addressBytes() {
        return address.text().getBytes(UTF_8);
    }

    private byte[] generationBytes() {
        return HexFormat.of().parseHex(generation);
    }
}
