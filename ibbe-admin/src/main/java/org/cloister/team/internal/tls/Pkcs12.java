package org.cloister.team.internal.tls;

import static org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers.pbeWithSHAAnd3_KeyTripleDES_CBC;
import static org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers.pkcs_9_at_friendlyName;
import static org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers.pkcs_9_at_localKeyId;

import java.io.IOException;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.DERBMPString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.crypto.engines.DESedeEngine;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.operator.OutputEncryptor;
import org.bouncycastle.pkcs.PKCS12PfxPduBuilder;
import org.bouncycastle.pkcs.PKCS12SafeBag;
import org.bouncycastle.pkcs.PKCS12SafeBagBuilder;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.bc.BcPKCS12MacCalculatorBuilder;
import org.bouncycastle.pkcs.bc.BcPKCS12PBEOutputEncryptorBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS12SafeBagBuilder;
import org.cloister.team.internal.model.Credential;

/** A credential under a password, as phones import it. Older ones know nothing better than Triple DES and SHA-1 here. */
public final class Pkcs12 {
    private static final int ITERATIONS = 100_000;

    private Pkcs12() {}

    public static byte[] encode(Credential credential, char[] password) throws IOException {
        PKCS12SafeBag[] chain = {
            paired(new JcaPKCS12SafeBagBuilder(credential.certificate()), credential),
            new JcaPKCS12SafeBagBuilder(credential.authority()).build()
        };
        try {
            return new PKCS12PfxPduBuilder()
                    .addEncryptedData(encryptor(password), chain)
                    .addData(paired(new PKCS12SafeBagBuilder(Der.keyOf(credential), encryptor(password)), credential))
                    .build(new BcPKCS12MacCalculatorBuilder().setIterationCount(ITERATIONS), password)
                    .getEncoded(ASN1Encoding.DER);
        } catch (PKCSException e) {
            throw new IllegalStateException("PKCS#12 has every algorithm that it needs", e);
        }
    }

    /** Importers match a key to its certificate by these attributes. */
    private static PKCS12SafeBag paired(PKCS12SafeBagBuilder bag, Credential credential) {
        byte[] id = Der.fingerprint(credential.certificate()).bytes();
        return bag.addBagAttribute(pkcs_9_at_friendlyName, new DERBMPString("Cloister " + credential.serial()))
                .addBagAttribute(pkcs_9_at_localKeyId, new DEROctetString(id))
                .build();
    }

    private static OutputEncryptor encryptor(char[] password) {
        return new BcPKCS12PBEOutputEncryptorBuilder(
                        pbeWithSHAAnd3_KeyTripleDES_CBC, CBCBlockCipher.newInstance(new DESedeEngine()))
                .setIterationCount(ITERATIONS)
                .build(password);
    }
}
