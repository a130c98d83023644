package org.cloister.team.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.cloister.team.internal.model.Credential;
import org.junit.jupiter.api.Test;

class PemTest {
    @Test
    void aCredentialsKeyMustBeItsCertificates() throws IOException {
        Instant now = Instant.now();
        Mint mint = Mint.found("Acme", "code", now);
        Credential real = mint.forServer(List.of("a.test"), now, Duration.ofDays(1));
        assertThat(Pem.decode(Pem.encode(real)).map(Credential::certificate)).contains(real.certificate());
        assertThat(Pem.decode(Pem.encode(new Credential(mint.key(), real.certificate(), real.authority()))))
                .isEmpty();
    }
}
