package org.cloister.cli.internal.mounts;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One end of the pipes between {@link Background} and {@link MountProcess}. It carries texts, each after its length, and
 * keeps no copy of one.
 */
final class Relay {
    /** What the mount's process says. The first three are answered. */
    enum Message {
        VAULT_PASSWORD,
        PROFILE_PASSWORD,
        CONFIRM,
        NOTICE,
        MOUNTED,
        FAILED
    }

    private static final int MAX_CHARS = 1 << 20;

    private final DataInputStream in;
    private final DataOutputStream out;

    Relay(InputStream in, OutputStream out) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(out);
    }

    synchronized void send(Object... values) throws IOException {
        for (Object value : values) {
            sendAndWipe(value.toString().toCharArray());
        }
    }

    synchronized void sendAndWipe(char[] text) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * text.length);
        try {
            bytes.asCharBuffer().put(text);
            out.writeInt(text.length);
            out.write(bytes.array());
            out.flush();
        } finally {
            Arrays.fill(bytes.array(), (byte) 0);
            Arrays.fill(text, '\0');
        }
    }

    String text() throws IOException {
        return new String(chars());
    }

    /** The caller wipes it. */
    char[] chars() throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_CHARS) {
            throw new IOException("The mount's process wrote something else to its standard output.");
        }
        byte[] bytes = new byte[Character.BYTES * length];
        try {
            in.readFully(bytes);
            char[] text = new char[length];
            ByteBuffer.wrap(bytes).asCharBuffer().get(text);
            return text;
        } finally {
            Arrays.fill(bytes, (byte) 0);
        }
    }
}
