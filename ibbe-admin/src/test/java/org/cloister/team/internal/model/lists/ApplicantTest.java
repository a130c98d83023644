package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.team.internal.model.lists.MemberListTest.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicantTest {
    private static final String CODE = "4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kim@a.test CODE",
                "Joiners in March\n\nsep=;\nName;Device code;E-mail;Checked\n;;;\nKaren Smith;CODE;Kim@A.test;yes\n",
                "\"Park, Kim\" <kim@a.test> Karen CODE sent",
                "  cloister team approve kim@a.test --code CODE\n# again\ncloister team approve 'kim@a.test' --code CODE",
                "kim@a.test\t4ht9a qo7xm 2bdvk 8zc5r n6e3w",
                "kim@a.test|4HT9AQ07XM2BDVK8ZC5RN6E3W",
                "kim@a.test,4HT9A\u2013Q07XM\u20132BDVK\u20138ZC5R\u2013N6E3W\u200b"
            })
    void findsTheAddressAndTheCode(String text) throws IOException {
        assertThat(read(text)).containsExactly(new Applicant(new Address("kim@a.test"), Code.parse(CODE)));
    }

    @ParameterizedTest
    @CsvSource({
        "kim.a.test CODE/lu@a.test CODE, line 1, no address",
        "kim/lu@a.test CODE, line 1, no address",
        "Email Code/kim/lu@a.test CODE, line 2, no address",
        "lu@a.test CODE/kim@a.test 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3, line 2, no code",
        "kim@a.test CODE-AAAAA, line 1, no code",
        "kim@a.test CODE CODE, line 1, several codes",
        "kim@a.test lu@a.test CODE, line 1, several addresses",
        "Email Code, codes, names nobody"
    })
    void passesOverNobodyInSilence(String lines, String where, String cause) {
        assertRefused(() -> read(lines.replace('/', '\n'))).contains(where, cause);
    }

    @Test
    void takesFiveThousandAndNoMore() throws IOException {
        String most =
                IntStream.range(0, 5000).mapToObj(i -> i + "@a.test CODE\n").collect(Collectors.joining());

        assertThat(read(most)).hasSize(5000);
        assertRefused(() -> read(most + "kim@a.test CODE")).contains("more than 5,000");
    }

    private static List<Applicant> read(String text) throws IOException {
        return ApplicantReader.read(
                new ByteArrayInputStream(text.replace("CODE", CODE).getBytes(UTF_8)), "codes");
    }
}
