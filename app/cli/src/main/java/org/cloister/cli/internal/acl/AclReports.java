package org.cloister.cli.internal.acl;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.acl.Grant;
import org.cloister.vault.internal.usecase.acl.Permissions;

/** An entry's permissions, which every command but {@code tidy} ends by showing. */
final class AclReports {
    private AclReports() {}

    static Report of(Permissions permissions) {
        String path = permissions.path();
        Address creator = permissions.creator();
        List<List<String>> rows = new ArrayList<>();
        if (creator != null) {
            rows.add(List.of("  own", "person " + creator, "as its creator"));
        }
        for (Grant grant : permissions.grants()) {
            rows.add(List.of(
                    "  " + word(grant.right()),
                    word(grant.to().kind()) + " " + grant.to().name(),
                    grant.from().equals(path) ? "" : "from " + grant.from()));
        }
        Json json = new Json()
                .with("path", path)
                .with("creator", creator)
                .with("inherits", permissions.inherits())
                .with(
                        "grants",
                        permissions.grants().stream().map(AclReports::toJson).toList());
        return new Report(json)
                .line(path + (permissions.inherits() || path.equals("/") ? "" : " (does not inherit)"))
                .table(rows.isEmpty() ? List.of(List.of("  nobody")) : rows);
    }

    static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static Json toJson(Grant grant) {
        return new Json()
                .with("kind", word(grant.to().kind()))
                .with("name", grant.to().name())
                .with("right", word(grant.right()))
                .with("from", grant.from());
    }
}
