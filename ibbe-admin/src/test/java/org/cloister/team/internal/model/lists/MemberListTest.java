package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemberListTest {
    private static final List<Address> BOTH = List.of(new Address("kim@a.test"), new Address("lu+x@b.test"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# staff\n\u00A0Kim@A.test\u200B \n\nlu+x@b.test\nkim@a.test",
                "\"kim@a.test\",\"\"\n,lu+x@b.test,\n,,\n\u001A",
                "kim@a.test\n\uFEFFlu+x@b.test",
                "kim@a.test, lu+x@b.test",
                "To: Park, Kim <kim@a.test>; \"Lu; Ops\" <lu+x@b.test>;",
                "'kim@a.test' <kim@a.test>, Lu <mailto:lu+x@b.test>\nkim@a.test",
                "MAILTO:kim@a.test\nmailto:lu%2Bx@b.test",
                "E-Mail Address\nkim@a.test\nE-Mail Address\n# left: mo@a.test\nlu+x@b.test",
                "Members of ops@a.test;;\n;;\nNAME;MAIL;Manager\nPark, Kim;kim@a.test;mo@a.test\n;;\nLu;lu+x@b.test;",
                "sep=:\nname:email\nKim:kim@a.test\nLu:lu+x@b.test",
                "name\temail\tphone\n\tkim@a.test\t\nLu\tlu+x@b.test",
                "#|email\n1|kim@a.test\n2|lu+x@b.test|",
                "#TYPE User\n\"Street\", \"Mail\"\n\"1 High St,\nLeeds\", \"kim@a.test\"\n\"\", \"SMTP:lu+x@b.test\"",
                "login,email,mail\nk@a.test,kim@a.test,Kim@a.test\nl@a.test,lu+x@b.test,",
                "UserPrincipalName\nExample: 0000\nkim@a.test\nlu+x@b.test",
                "# a folded\n  comment\nversion: 1\ndn: ou=x\n\ndn: cn=k\nMail: kim@ \n a.test \n \n"
                        + "dn: cn=l\nmail:: bHUreEBiLnRlc3Q=\n\nsearch: 2\nresult: 0 Success"
            })
    void readsEachLayoutWithEachLineEnd(String list) throws IOException {
        for (String end : List.of("\n", "\r\n", "\r")) {
            assertThat(read(list.replace("\n", end)).addresses()).isEqualTo(BOTH);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"})
    void readsEachEncodingWithOrWithoutItsMark(String name) throws IOException {
        Charset charset = Charset.forName(name);
        for (String mark : charset.newEncoder().canEncode('\uFEFF') ? List.of("", "\uFEFF") : List.of("")) {
            assertThat(read((mark + "email\nŠoë@a.test").getBytes(charset)).addresses())
                    .containsExactly(new Address("šoë@a.test"));
        }
    }

    @Test
    void saysWhatItSkipped() throws IOException {
        MemberList list = read("""
                Ops team
                email,Member Type,Status
                kim@a.test,USER,active
                all@a.test,GROUP,
                ,device,
                mo@a.test,USER,Invited
                jo@a.test,USER,banned
                lu+x@b.test,USER,
                """);

        assertThat(list.addresses()).isEqualTo(BOTH);
        assertThat(list.notes())
                .containsExactly(
                        "Skipped 1 line above the header: \"Ops team\" (line 1).",
                        "Skipped 1 nested group, without its members: \"all@a.test\" (line 4).",
                        "Skipped 1 entry that is not a person: \",device,\" (line 5).",
                        "Skipped 1 person who is only invited: \"mo@a.test\" (line 6).",
                        "Skipped 1 person who is banned: \"jo@a.test\" (line 7).");
    }

    @ParameterizedTest
    @ValueSource(strings = {"# staff\n#mo@a.test\nk@a.test", "k@a.test\n#mo@a.test", "email\n#mo@a.test\nk@a.test"})
    void notesACommentOnlyIfItHoldsAnAddress(String list) throws IOException {
        assertThat(read(list).notes())
                .containsExactly("Skipped 1 comment that holds an address: \"#mo@a.test\" (line 2).");
    }

    @Test
    void summarisesManySkips() throws IOException {
        MemberList list = read(
                "dn: cn=g\nmail: g@a.test\nobjectClass: groupOfNames\n\n".repeat(1200) + "dn: cn=k\nmail: k@a.test");

        assertThat(list.addresses()).containsExactly(new Address("k@a.test"));
        assertThat(list.notes())
                .singleElement()
                .asString()
                .startsWith("Skipped 1,200 nested groups")
                .endsWith("(line 17) and 1,195 more.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kim.a.test",
                "kim a.test",
                "kim at a.test",
                "kim(at)a.test",
                "kim @ a.test",
                "kim@@a.test",
                "kim@a.test.",
                "'kim@a.test",
                "•kim@a.test",
                "kim@a.test”",
                "Kim <kim.a.test>",
                "mail.es"
            })
    void aMistypedFirstLineIsNeitherHeaderNorTitle(String typo) {
        for (String rest : List.of("\nlu@b.test", "\nemail\nlu@b.test")) {
            assertRefused(() -> read(typo + rest))
                    .startsWith("list, line 1: ")
                    .contains(typo.replaceAll(".*<|>", ""), "name@example.org");
        }
    }

    static Stream<Arguments> badLists() {
        return Stream.of(
                arguments("kim\nlu@b.test", 1, "\"kim\" is not"),
                arguments("kim@a.test\n#N/A", 2, "\"#N/A\" is not"),
                arguments("kim@a.test\nlu\u202E@b.test", 2, "lu<U+202E>@b.test"),
                arguments("kim@a.test\n\u001B[2J", 2, "<U+001B>"),
                arguments("kim@a.test lu@b.test", 1, "is not an e-mail address"),
                arguments("mailto:kim%zz@a.test", 1, "is not an e-mail address"),
                arguments("kim.a.test, Lu <lu@b.test>", 1, "more than a name"),
                arguments("\"kim@a.test\" <lu@b.test>", 1, "more than a name"),
                arguments("Kim,kim@a.test\nLu,lu@b.test", 1, "needs a header"),
                arguments("kim@a.test,mo@a.test\nlu@b.test,mo@a.test", 1, "several addresses"),
                arguments("name;manager\nKim;mo@a.test", 1, "does not say which column"),
                arguments("email,mail\nkim@a.test,mo@a.test", 2, "could each be the member"),
                arguments("login,contact\nk@a.test,kim@a.test", 2, "could each be the member"),
                arguments("upn\nkim_a.test#EXT#@b.test", 2, "guest's sign-in name"),
                arguments("name,email\n\"Kim\nPark\",kim@a.test\n\nLu,", 5, "nothing under \"email\""),
                arguments("name,email\n#Kim,kim@a.test", 2, "a member or a comment"),
                arguments("name,email\nKim,kim@a.test\n\"Lu,lu@b.test\nMo,mo@a.test", 3, "quotation mark"),
                arguments("name,email\n\"Kim,kim@a.test\nLu\",lu@b.test", 2, "run into the next row"),
                arguments("name,email,manager\nkim@a.test,mo@a.test", 2, "has 2 cells, and the header has 3"),
                arguments("email,status\nkim@a.test", 2, "has 1 cell,"),
                arguments("email,objectType\nall@a.test,Gruppe", 2, "\"Gruppe\""),
                arguments("email,Member Type\nall@a.test,", 2, "\"Member Type\" is \"\""),
                arguments("email,status\nkim@a.test,Suspended", 2, "\"Suspended\""),
                arguments("email,Enabled\nkim@a.test,False", 2, "\"False\""),
                arguments("Group Email,Email\nx@a.test,kim@a.test\ny@a.test,lu@b.test", 3, "one group's rows"),
                arguments("dn: cn=k\nsn: Park", 1, "has no \"mail\""),
                arguments("dn: cn=k\nmail: k@a.test\nmail: kim@a.test", 3, "second address"),
                arguments("dn: cn=k\nmail:: ***", 2, "Base64"),
                arguments("dn: cn=k\nmail:< file:list", 2, "is not an e-mail address"),
                arguments("dn: cn=k\nchangetype: delete", 2, "describes a change"),
                arguments("dn: cn=k\nmail: k@a.test\n\nresult: 4 Size limit exceeded", 4, "may be missing"));
    }

    @ParameterizedTest
    @MethodSource("badLists")
    void refusesWithLineAndCause(String list, int line, String cause) {
        assertRefused(() -> read(list)).startsWith("list, line " + line + ": ").contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "\n,,\n# later\n", "name,email\n", "email,type\nall@a.test,group"})
    void refusesAListOfNobody(String list) {
        assertRefused(() -> read(list)).startsWith("list names nobody.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PK\3\4", "\320\317\21\340", "%PDF-1.7", "\211PNG\r\n\32\n", "\0\0\0\0"})
    void refusesWhatIsNotText(String start) {
        assertRefused(() -> read(start.getBytes(ISO_8859_1))).contains("as CSV or plain text");
    }

    @Test
    void refusesAPathThatIsNoFile(@TempDir Path folder) {
        assertRefused(() -> MemberList.read(folder)).contains("is a folder");
        assertRefused(() -> MemberList.read(folder.resolve("x.csv"))).contains("There is no file", "x.csv");
    }

    @Test
    void anEndlessStreamIsRefusedAtALimit() {
        assertRefused(() -> readEndless("", "x")).contains("line 1: ", "1,000,000 characters");
        assertRefused(() -> readEndless("email\n\"", "x\n")).contains("line 2: ", "quotation mark");
        assertRefused(() -> readEndless("dn: cn=k\n", " x\n")).contains("line 1: ", "1,000,000 characters");
        assertRefused(() -> readEndless("", "title\n")).contains("line 1: ");
    }

    @Test
    void aDamagedListIsReadOrRefusedAndNothingElse() {
        Random random = new Random(1);
        List<String> lists = List.of(
                "sep=,\nname,email,type\n\"Park, Kim\",kim@a.test,user\n",
                "Park, Kim <kim@a.test>; mailto:lu@b.test",
                "dn: cn=k\nmail:: bHUreEBiLnRlc3Q=\n");
        byte[] marks = "\"',;:<>@#%\\$ \t\r\n\0\377".getBytes(ISO_8859_1);
        for (int i = 0; i < 5000; i++) {
            byte[] list = lists.get(i % lists.size()).getBytes(UTF_8);
            random.ints(1 + i % 4, 0, list.length).forEach(at -> list[at] = marks[random.nextInt(marks.length)]);
            try {
                assertThat(read(list).addresses()).isNotEmpty();
            } catch (IOException e) {
                assertThat(e).isInstanceOf(CloisterException.class).message().doesNotContainPattern("\\p{C}");
            }
        }
    }

    static AbstractStringAssert<?> assertRefused(ThrowingCallable reading) {
        CloisterException refusal = assertThatExceptionOfType(CloisterException.class)
                .isThrownBy(reading)
                .actual();
        assertThat(refusal.reason()).isEqualTo(CloisterException.Reason.INVALID_INPUT);
        return assertThat(refusal.getMessage());
    }

    private static MemberList read(String list) throws IOException {
        return read(list.getBytes(UTF_8));
    }

    private static MemberList read(byte[] list) throws IOException {
        return MemberList.read(new ByteArrayInputStream(list), "list");
    }

    private static void readEndless(String start, String repeated) throws IOException {
        InputStream endless = new InputStream() {
            private int position;

            @Override
            public int read() {
                return repeated.charAt(position++ % repeated.length());
            }
        };
        MemberList.read(new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), endless), "list");
    }
}
