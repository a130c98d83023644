package org.cloister.team.internal.model;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.team.internal.model.lists.ApplicantReader;
import org.cloister.team.internal.model.lists.MemberList;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.team.internal.tls.Hosts;

/** What people type or export: member lists, lists of applicants, addresses, codes, keys and host names. */
class ListsFuzzTest extends FuzzTarget {
    private static final String CODE = "01234-56789-ABCDE-FGHJK-MNPQR";

    @Override
    protected List<Parser> parsers(Path scratch) {
        List<byte[]> tables = new ArrayList<>(texts(
                "Ops team\nName;E-Mail;Member Type;Status\n\"Park,\nKim\";kim@a.test;USER;active\n;all@a.test;GROUP;\n",
                "sep=:\nGroup Email:login:mail:Enabled:isGroup\nx@a.test:k@a.test:kim@a.test:true:no\n# mo@a.test",
                "UserPrincipalName\t@odata.type\nExample: 0\t\nkim@a.test\t#microsoft.graph.user"));
        tables.add("email\r\nšoë@a.test".getBytes(UTF_16));
        List<byte[]> plain = texts(
                "# staff\nKim@A.test\n\nmailto:lu%2Bx@b.test\n",
                "To: Park, Kim <kim@a.test>; \"Lu; Ops\" <SMTP:lu@b.test>;");
        List<byte[]> ldif = texts("version: 1\ndn: ou=x\n\ndn: cn=k\nchangetype: add\nobjectClass: person\nMail: kim@\n"
                + " a.test\n\ndn: cn=l\nmail:: bHUreEBiLnRlc3Q=\n\nresult: 0 Success");
        List<byte[]> applicants = texts("Title\nemail,code\nkim@a.test," + CODE + "\n" + CODE + " <lu@b.test>");
        return List.of(
                new Parser("table", 300, tables, ListsFuzzTest::readMembers),
                new Parser("plain list", 300, plain, ListsFuzzTest::readMembers),
                new Parser("LDIF", 300, ldif, ListsFuzzTest::readMembers),
                new Parser(
                        "applicants",
                        300,
                        applicants,
                        input -> ApplicantReader.read(new ByteArrayInputStream(input), "list")
                                .forEach(applicant -> assertParsesBack(applicant.address(), Address::parse))),
                typed("address", Address::parse, " Zoë+x@Example.org", "İ@a.test"),
                typed("code", Code::parse, CODE, "oil34 56789 abcde fghjk mnpqr"),
                typed("auditor key", AuditorKey::parse, new AuditorKey(new byte[32]).toString()),
                typed("measurement", Measurement::parse, "aB ".repeat(32)),
                typed("PCR selection", Selection::parse, "0, 7,23"),
                typed("host", host -> Hosts.check(List.of(host)).getFirst(), "Files.example.org", "::1", "10.0.0.1"));
    }

    private interface Typed {
        Object parse(String text) throws CloisterException;
    }

    private static Parser typed(String name, Typed parser, String... seeds) {
        return new Parser(name, 200, texts(seeds), input -> assertParsesBack(parser.parse(text(input)), parser));
    }

    private static void assertParsesBack(Object value, Typed parser) {
        assertThatCode(() -> assertThat(parser.parse(value.toString())).isEqualTo(value))
                .doesNotThrowAnyException();
    }

    /** A refusal and a note quote the list, and must keep it from the terminal's control. */
    private static void readMembers(byte[] input) throws IOException {
        try {
            MemberList list = MemberList.read(new ByteArrayInputStream(input), "list");
            assertThat(list.addresses()).isNotEmpty().doesNotHaveDuplicates();
            list.addresses().forEach(address -> assertParsesBack(address, Address::parse));
            list.notes().forEach(note -> assertThat(note).doesNotContainPattern("\\p{Cc}"));
        } catch (CloisterException refusal) {
            assertThat(refusal.getMessage()).startsWith("list").doesNotContainPattern("\\p{Cc}");
            throw refusal;
        }
    }
}
