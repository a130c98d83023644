package org.cloister.team.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.stream.SealedStream;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.member.HeldKey;
import org.cloister.team.internal.member.Member;

/** A message that was sealed in a team's present attribute epoch. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sealed(AttributeEpoch epoch, byte[] stream) {
    private static final String MESSAGE = "the figures";

    public static Sealed to(Terms terms, KnownTeam team, Engine engine) throws IOException {
        AttributeEpoch epoch = Team.read(team).current().grants().requireEpoch().epoch();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SealedStream.seal(engine, epoch, terms, new ByteArrayInputStream(MESSAGE.getBytes(UTF_8)), out);
        return new Sealed(epoch, out.toByteArray());
    }

    public String open(TestTeam.Profile reader) throws IOException {
        try (Member member = reader.unlock()) {
            SealedStream sealed = SealedStream.read(new ByteArrayInputStream(stream));
            HeldKey held =
                    member.attributeKey(Team.read(reader.known()), Id.of(sealed.allegedEpoch()), sealed.allegedTerms());
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            sealed.unseal(reader.engine(), held.epoch(), held.key(), held.terms(), out);
            return out.toString(UTF_8);
        }
    }

    public void assertOpensFor(TestTeam.Profile reader) throws IOException {
        assertThat(open(reader)).isEqualTo(MESSAGE);
    }
}
