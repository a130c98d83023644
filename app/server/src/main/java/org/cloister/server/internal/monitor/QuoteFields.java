package org.cloister.server.internal.monitor;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.TpmQuote;

/** Fields 1 to 3 of a message that holds a quote. */
final class QuoteFields {
    private QuoteFields() {}

    static Draft start(Kind kind, TpmQuote quote) {
        return new Draft(kind)
                .bytes(1, quote.attest())
                .bytes(2, quote.signature())
                .bytes(3, quote.allegedPcrs().bytes());
    }

    static TpmQuote read(Kind kind, Fields in) throws CloisterException {
        return new TpmQuote(
                in.bytes(1), in.bytes(2), Pcrs.decode(in.bytes(3)).orElseThrow(() -> Fields.malformed(kind)));
    }
}
