package org.cloister.vault.internal.acl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Right;

/** A server's stored permissions, which any member of the vault can write. */
public final class RuleParser {
    private static final Id KEY = Id.hash(new byte[0]);

    private RuleParser() {}

    public static Parser create() {
        Address kim = new Address("kim@a.test");
        Rule full =
                new Rule(false, kim, Map.of(KEY, Right.READ), Map.of(kim, Right.OWN, new Address("ë@b"), Right.WRITE));
        List<byte[]> seeds = List.of(Outline.of(Rule.BLANK.bytes(KEY)), Outline.of(full.bytes(KEY)));
        return new Parser("permissions", 300, seeds, input -> {
            byte[] record = Outline.record(input);
            Rule rule = Rule.read(KEY, record);
            // A reader takes grants in any order, so the bytes may differ.
            assertThat(rule.bytes(KEY)).hasSizeLessThanOrEqualTo(record.length);
            assertThat(Rule.read(KEY, rule.bytes(KEY))).isEqualTo(rule);
        });
    }
}
