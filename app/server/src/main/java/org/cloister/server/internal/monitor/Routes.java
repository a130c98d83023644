package org.cloister.server.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.model.Failures;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** The monitor's three requests, over HTTP. It blocks, so each needs a thread of its own. */
final class Routes extends Handler.Abstract {
    static final String CHALLENGE = "/v1/challenge";
    static final String KEY = "/v1/key";
    static final String PROOF = "/v1/proof";
    static final String BINARY = "application/octet-stream";
    static final String TEXT = "text/plain;charset=utf-8";
    static final int MAX_REQUEST_BYTES = 2048;

    private final NodeDesk nodes;
    private final @Nullable Batcher<Id, MonitorProof> customers;
    private final Consumer<String> log;
    private final AtomicReference<String> lastTrouble = new AtomicReference<>("");

    Routes(NodeDesk nodes, @Nullable Batcher<Id, MonitorProof> customers, Consumer<String> log) {
        this.nodes = nodes;
        this.customers = customers;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        byte[] body;
        try {
            body = answer(request);
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, BINARY);
        } catch (IOException | RuntimeException e) {
            Refusal refusal = e instanceof Refusal told ? told : trouble(e);
            response.setStatus(refusal.status());
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, TEXT);
            body = String.valueOf(refusal.getMessage()).getBytes(UTF_8);
        }
        response.write(true, ByteBuffer.wrap(body), callback);
        return true;
    }

    private byte[] answer(Request request) throws IOException {
        byte[] body = bodyOf(request);
        return switch (HttpMethod.POST.is(request.getMethod()) ? Request.getPathInContext(request) : "") {
            case CHALLENGE -> nodes.challenge().bytes();
            case KEY -> nodes.answer(keyRequest(body)).bytes();
            case PROOF -> prove(body).bytes();
            default ->
                throw new Refusal(
                        Reason.UNSUPPORTED,
                        "This is a Cloister monitor, and has no such request. Give its URL, without a path, to"
                                + " `cloister node` or `cloister monitor attest`.");
        };
    }

    private MonitorProof prove(byte[] nonce) throws IOException {
        if (nonce.length != Id.BYTES) {
            throw malformed();
        } else if (customers == null) {
            throw new Refusal(
                    Reason.UNSUPPORTED, "This monitor was started without --tpm, so it cannot attest itself.");
        }
        return customers.ask(Id.of(nonce));
    }

    private static byte[] bodyOf(Request request) throws Refusal {
        byte[] body;
        try {
            body = Request.asInputStream(request).readNBytes(MAX_REQUEST_BYTES + 1);
        } catch (IOException e) {
            throw malformed();
        }
        if (body.length > MAX_REQUEST_BYTES) {
            throw new Refusal(Reason.INVALID_INPUT, "A request has at most " + MAX_REQUEST_BYTES + " bytes.");
        }
        return body;
    }

    private static KeyRequest keyRequest(byte[] body) throws Refusal {
        try {
            return KeyRequest.read(body);
        } catch (CloisterException e) {
            throw malformed();
        }
    }

    /** Tells the operator, once for as long as the trouble stays the same. */
    private Refusal trouble(Exception failure) {
        String told = failure instanceof IOException known ? Failures.describe(known) : failure.toString();
        if (!told.equals(lastTrouble.getAndSet(told))) {
            log.accept("Requests are being turned away. " + told);
        }
        return new Refusal(Reason.SYNCING, "It cannot answer now, and has told its operator why. Try again later.");
    }

    private static Refusal malformed() {
        return new Refusal(Reason.INVALID_INPUT, "The request is malformed, or of another version of Cloister.");
    }
}
