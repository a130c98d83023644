package org.cloister.cli.internal.acl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.acl.Grantee;
import picocli.CommandLine.Option;

/** Whom a command gives a right to, or takes it from. */
final class GranteeOptions {
    @Option(names = "--group", paramLabel = "NAME", description = "One of the team's groups. Can be repeated.")
    List<String> groups = new ArrayList<>();

    @Option(names = "--user", paramLabel = "EMAIL", description = "One person. Can be repeated.")
    List<Address> people = new ArrayList<>();

    Map<Grantee, Right> eachWith(Right right) throws CloisterException {
        Map<Grantee, Right> rights = new HashMap<>();
        groups.forEach(name -> rights.put(Grantee.group(name), right));
        people.forEach(person -> rights.put(Grantee.person(person), right));
        if (rights.isEmpty()) {
            throw CloisterException.invalidInput("Nobody is named. Give --group NAME or --user EMAIL.");
        }
        return rights;
    }
}
