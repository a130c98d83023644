package org.cloister.crypto.internal.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.scheme.Schemes;

/**
 * A file or a pipe that is sealed to a policy or to attributes. Either direction takes constant memory, and pays for
 * attribute-based encryption once. No method closes a stream.
 *
 * <p>A stream that was cut, reordered, spliced or altered does not open to its end. Nothing says who sealed it: anyone
 * with the team's public data can make one, and whoever can open one can put other data under its header.
 */
public final class SealedStream {
    private static final Context KEY = Context.of("stream-key");

    private final Header header;
    private final InputStream in;

    private SealedStream(Header header, InputStream in) {
        this.header = header;
        this.in = in;
    }

    /**
     * Seals all of {@code in}. What each read returns is written and flushed before the next, so a live stream is never
     * held back. If reading fails, the output has no end mark and opens as a stream that was cut.
     *
     * @throws IllegalArgumentException if the epoch's public key is not valid
     */
    public static void seal(Engine engine, AttributeEpoch epoch, Terms terms, InputStream in, OutputStream out)
            throws IOException {
        try (Key key = engine.generate()) {
            Header header = new Header(
                    epoch.team(), epoch.id(), terms, Schemes.of(engine).sealToTerms(epoch, terms, KEY, key));
            out.write(header.bytes());
            out.flush();
            Frames.seal(engine, header.contentKey(engine, key), in, out);
        }
    }

    /** Reads the header and no further, so that the caller can find the team, the epoch and a key for it. */
    public static SealedStream read(InputStream in) throws IOException {
        return new SealedStream(Header.read(in), in);
    }

    /** The id of the team that the header names. Like the epoch and the terms, it is a claim until the stream opens. */
    public byte[] allegedTeam() {
        return header.team().clone();
    }

    public byte[] allegedEpoch() {
        return header.epoch().clone();
    }

    public Terms allegedTerms() {
        return header.terms();
    }

    /**
     * Writes the data to {@code out}, flushing each piece once it is verified. Only a normal return says that it was
     * all there: after an exception, {@code out} holds a true beginning of it, perhaps none.
     *
     * @param keyTerms what the key was issued for, to tell a policy that is not met from damage
     * @throws CloisterException with {@code NO_ACCESS}, naming what is unmet, before any more is read, so that another
     *     key can be tried; or with {@code DAMAGED}
     */
    public void unseal(Engine engine, AttributeEpoch epoch, AttributeKey key, Terms keyTerms, OutputStream out)
            throws IOException {
        if (!Arrays.equals(epoch.team(), header.team()) || !Arrays.equals(epoch.id(), header.epoch())) {
            throw CloisterException.noAccess("This was sealed for another team or attribute epoch than the key's.");
        }
        Optional<String> refusal = refusal(keyTerms);
        if (refusal.isPresent()) {
            throw CloisterException.noAccess(refusal.get() + " Ask the team's administrator for a grant.");
        }
        try (Key streamKey = Schemes.of(engine)
                .unsealWithTerms(key, epoch, header.terms(), KEY, header.sealedKey())
                .orElseThrow(Header::damaged)) {
            Frames.open(engine, header.contentKey(engine, streamKey), in, out);
        }
    }

    private Optional<String> refusal(Terms keyTerms) {
        return switch (header.terms()) {
            case Policy policy
            when keyTerms instanceof Attributes held ->
                policy.unmetBy(held)
                        .map(unmet -> "Your attributes leave this part of the policy unmet: " + unmet + ".");
            case Attributes given
            when keyTerms instanceof Policy policy ->
                policy.unmetBy(given)
                        .map(unmet ->
                                "The data's attributes leave this part of your key's policy unmet: " + unmet + ".");
            case Policy policy -> Optional.of("This takes attributes that meet " + policy + ", and your key has none.");
            case Attributes given -> Optional.of("This takes a key policy that " + given + " meet, and you have none.");
        };
    }
}
