package org.cloister.crypto.internal.cryptor;

import java.io.IOException;
import java.util.List;
import org.cloister.crypto.CloisterException;

/**
 * The keyring as file contents see it: which epochs open, and which one may be written under. Implementations are safe
 * to use from many threads, and cheap enough to ask before every write.
 */
public interface Epochs {
    /**
     * A fresh epoch, made now if a removal has arrived since the last call. Ask before each batch that is sealed.
     *
     * @throws IOException saying why nothing may be written
     */
    Epoch forWriting() throws IOException;

    /**
     * Whether a content key that this epoch opened may still seal new data.
     *
     * @throws IOException saying why nothing may be written
     */
    boolean isFresh(Epoch epoch) throws IOException;

    /** The open epochs with this hint. If there is none, it first looks for epochs that have arrived meanwhile. */
    List<Epoch> withHint(int hint) throws IOException;

    /** Every open epoch. */
    List<Epoch> all();

    /** Why no open epoch has this hint: it has not arrived, is damaged, or is not for this reader. */
    CloisterException whyNot(int hint);

    /** Whether files from before a conversion may be read. */
    boolean allowsLegacyFiles();
}
