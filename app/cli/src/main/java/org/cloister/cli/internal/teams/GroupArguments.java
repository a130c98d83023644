package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.lists.MemberList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A group's name, and the people that a command names: as arguments, in a file, or both. */
final class GroupArguments {
    @Parameters(index = "0", paramLabel = "NAME", description = "The group.")
    String name;

    @Parameters(index = "1..*", paramLabel = "EMAIL", description = "People's addresses.")
    List<String> named = new ArrayList<>();

    @Option(names = "--from", paramLabel = "FILE", description = "A list of addresses; - is standard input.")
    @Nullable
    Path from;

    /** Everyone named, once each; perhaps nobody. */
    Set<Address> people(Session session) throws IOException {
        Set<Address> people = new LinkedHashSet<>(addresses());
        if (from != null) {
            MemberList list = session.readFrom(from, MemberList::read);
            list.notes().forEach(session.output()::note);
            people.addAll(list.addresses());
        }
        return people;
    }

    Set<Address> atLeastOne(Session session) throws IOException {
        if (named.isEmpty() && from == null) {
            throw CloisterException.invalidInput(
                    "Nobody is named. After the group's name, give addresses or --from FILE.");
        }
        return people(session);
    }

    /** Whether the group's name may have been left out, or given last. */
    boolean isNamedLikeAPerson() {
        return name.contains("@");
    }

    private List<Address> addresses() throws CloisterException {
        try {
            return Converters.addresses(named);
        } catch (CloisterException e) {
            throw CloisterException.invalidInput(e.getMessage()
                    + (isNamedLikeAPerson()
                            ? " The group's name comes first."
                            : " Separate addresses with spaces, or give a list's file with --from."));
        }
    }
}
