package org.cloister.team.internal.model.lists;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.cloister.team.internal.model.lists.Findings.Skip;
import org.jspecify.annotations.Nullable;

/** What a table's column says about a row, known by its heading. Headings and values are {@link Text#keyword}s. */
enum Column {
    ADDRESS("(member|user|primary|work|business|profile)?e?mail(address|adresse|adres)?(e?s)?|primarysmtpaddress"
            + "|windowsemailaddress|(adresse)?(courriel|e?mail)|correo(electronico)?"),
    /** Often the address too, so it serves where there is no other. */
    SIGN_IN("login|username|upn|userprincipalname|.*memberobjectidorupn"),
    /** The group whose members are listed. */
    GROUP("groupemail|groupemailaddress"),
    /** Has a fixed vocabulary, so that a word outside it is refused. */
    KIND("membertype|objecttype|objectclass|odatatype|groupstatus"),
    /** Free text, in which only a few words mean something. */
    REMARK("type|usertype|recipienttype(details)?|(member|user|account|externaluser|invitation)?(status|state)"),
    IS_GROUP("isgroup"),
    ENABLED("(account|is)?(enabled|active)"),
    OTHER(".*");

    private static final Set<String> PEOPLE =
            Set.of("user", "person", "inetorgperson", "contact", "orgcontact", "guest", "member", "manager", "owner");
    private static final Set<String> NOT_PEOPLE = Set.of("device", "computer", "serviceprincipal", "customer");
    private static final Set<String> SWITCHED_OFF =
            Set.of("suspended", "disabled", "deactivated", "deprovisioned", "inactive", "deleted", "archived");
    private static final Map<String, Skip> NOT_MEMBERS = Map.ofEntries(
            Map.entry("group", Skip.GROUP),
            Map.entry("groupmailbox", Skip.GROUP),
            Map.entry("mailuniversaldistributiongroup", Skip.GROUP),
            Map.entry("mailuniversalsecuritygroup", Skip.GROUP),
            Map.entry("mailnonuniversalgroup", Skip.GROUP),
            Map.entry("dynamicdistributiongroup", Skip.GROUP),
            Map.entry("invited", Skip.INVITED),
            Map.entry("pending", Skip.INVITED),
            Map.entry("pendingacceptance", Skip.INVITED),
            Map.entry("banned", Skip.BANNED));

    private final Pattern headings;

    Column(String headings) {
        this.headings = Pattern.compile("(?:" + headings + ")(?:required|readonly)?");
    }

    static Column headed(String heading) {
        String keyword = Text.keyword(heading);
        for (Column column : values()) {
            if (column.headings.matcher(keyword).matches()) {
                return column;
            }
        }
        return OTHER;
    }

    /** Whether a value here can keep a row out of the list. */
    boolean decides() {
        return this == KIND || this == REMARK || this == IS_GROUP || this == ENABLED;
    }

    /** Why a row with this value is no member, or null if it may be one. Refuses what could mean either. */
    @Nullable
    Skip judge(int line, String heading, String value) throws Fault {
        String word = Text.keyword(value).replace("microsoftgraph", "");
        if (this == IS_GROUP) {
            return Set.of("true", "yes", "1").contains(word) ? Skip.GROUP : null;
        }
        if (NOT_MEMBERS.containsKey(word)) {
            return NOT_MEMBERS.get(word);
        }
        if (this == KIND && NOT_PEOPLE.contains(word)) {
            return Skip.NOT_A_PERSON;
        }
        boolean unclear = switch (this) {
            case KIND -> !PEOPLE.contains(word);
            case ENABLED -> Set.of("false", "no", "0").contains(word);
            default -> SWITCHED_OFF.contains(word);
        };
        if (unclear) {
            throw Fault.at(
                    line,
                    "%s is %s, which leaves open whether this is a member. Delete the row if not, or %s."
                            .formatted(
                                    Text.quote(heading),
                                    Text.quote(value),
                                    this == KIND ? "write \"member\" there" : "empty that cell"));
        }
        return null;
    }
}
