package org.cloister.team.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.tls.Der;
import org.cloister.team.internal.tls.Mint;
import org.jspecify.annotations.Nullable;

/** The auditor's word on an X.509 certificate. Without it no certificate counts, whoever signed that (R5). */
public sealed interface TlsRecord {
    /** The team's certificate authority. Its key is encrypted under the auditor's, so one backup covers both. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Root(X509Certificate certificate, byte[] encryptedKey) implements TlsRecord {
        public static Root of(Mint mint, Id team, Engine engine, Key auditorKey) {
            byte[] key = mint.key().getEncoded();
            try {
                return new Root(mint.authority(), engine.encrypt(auditorKey, context(team, mint.authority()), key));
            } finally {
                Arrays.fill(key, (byte) 0);
            }
        }

        public Mint open(Id team, Engine engine, Key auditorKey) throws CloisterException {
            byte[] key = engine.decrypt(auditorKey, context(team, certificate), encryptedKey)
                    .orElseThrow(() -> Fields.malformed(Kind.TLS_ROOT));
            try {
                return new Mint(certificate, Der.privateKey(key));
            } catch (GeneralSecurityException _) {
                throw Fields.malformed(Kind.TLS_ROOT);
            } finally {
                Arrays.fill(key, (byte) 0);
            }
        }

        @Override
        public Draft draft() {
            return new Draft(Kind.TLS_ROOT).bytes(1, Der.of(certificate)).bytes(2, encryptedKey);
        }

        private static Context context(Id team, X509Certificate certificate) {
            return Context.of(
                    "tls-root-key", team.bytes(), Der.fingerprint(certificate).bytes());
        }
    }

    /**
     * A person's certificate, or a server's.
     *
     * @param holder the person, in the generation that they had then; null for a server
     * @param hosts none for a person
     */
    record Leaf(X509Certificate certificate, @Nullable Identity holder, List<String> hosts) implements TlsRecord {
        @Override
        public Draft draft() {
            return new Draft(Kind.TLS_LEAF)
                    .bytes(1, Der.of(certificate))
                    .all(2, holder == null ? List.of() : List.of(holder.bytes()))
                    .all(3, hosts.stream().map(host -> host.getBytes(UTF_8)).toList());
        }
    }

    /** Ends the certificates that have these fingerprints, for good. */
    record Revocation(Instant time, List<Id> fingerprints) implements TlsRecord {
        @Override
        public Draft draft() {
            return new Draft(Kind.TLS_REVOCATION)
                    .time(1, time)
                    .all(2, fingerprints.stream().map(Id::bytes).toList());
        }
    }

    Draft draft();

    /** Refuses a record that the team's auditor has not signed for this team. */
    static TlsRecord read(Charter charter, byte[] record) throws CloisterException {
        if (Kind.TLS_ROOT.isClaimedBy(record)) {
            Fields fields = verified(Kind.TLS_ROOT, charter, record);
            return fields.end(new Root(certificateIn(fields, Kind.TLS_ROOT), fields.bytes(2)));
        } else if (Kind.TLS_LEAF.isClaimedBy(record)) {
            Fields fields = verified(Kind.TLS_LEAF, charter, record);
            X509Certificate certificate = certificateIn(fields, Kind.TLS_LEAF);
            Identity holder = fields.has(2) ? Identity.read(fields, 2) : null;
            List<String> hosts = fields.all(3, fields::text);
            fields.check(hosts.isEmpty() == (holder != null));
            return fields.end(new Leaf(certificate, holder, hosts));
        }
        Fields fields = verified(Kind.TLS_REVOCATION, charter, record);
        return fields.end(new Revocation(fields.time(1), fields.all(2, fields::id)));
    }

    private static Fields verified(Kind kind, Charter charter, byte[] record) throws CloisterException {
        SignedRecord signed = Envelope.require(
                kind, record, charter.team(), charter.auditorKey().bytes());
        Obstacles.throwGravest(signed.tooNew().stream().toList());
        return signed.fields(kind);
    }

    private static X509Certificate certificateIn(Fields fields, Kind kind) throws CloisterException {
        try {
            byte[] der = fields.bytes(1);
            X509Certificate certificate = Der.certificate(der);
            // The JDK also takes PEM, and ignores what follows a certificate.
            fields.check(Arrays.equals(Der.of(certificate), der));
            return certificate;
        } catch (CertificateException _) {
            throw Fields.malformed(kind);
        }
    }
}
