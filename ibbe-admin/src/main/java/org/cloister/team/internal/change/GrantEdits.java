package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

/** Works out what a grant or an ungrant would do, and refuses in words what would do nothing. It needs no key. */
final class GrantEdits {
    /** The enclave's limit on one person's terms. */
    private static final int MAX_HOLDING_BYTES = 4096;

    private GrantEdits() {}

    static Holding granted(Holding before, Terms terms) throws CloisterException {
        Holding after = before.with(terms);
        if (after.terms().stream().mapToInt(each -> each.bytes().length).sum() > MAX_HOLDING_BYTES) {
            throw CloisterException.invalidInput("One person's attributes and key policy take at most 4 KiB together."
                    + " Use shorter names, or ungrant some first.");
        }
        return after;
    }

    /** The change that the auditor signs: it binds the person's generation, all their terms and the epoch. */
    static Change grant(TeamState state, GrantChange plan) throws IOException {
        return Change.grant(
                state.person(plan.address()).identity(),
                state.grants().epochId().orElse(null),
                plan.after());
    }

    static Change ungrant(TeamState state, GrantChange plan) throws IOException {
        return Change.ungrant(state.person(plan.address()).identity(), plan.after());
    }

    /** The numbers that a grant would lower. */
    static Holding lowered(Holding held, Terms granted) {
        return held.attributes() != null && granted instanceof Attributes lower
                ? new Holding(held.attributes().above(lower).orElse(null), null)
                : Holding.NONE;
    }

    /**
     * Refuses to take what they do not hold, since a mistake must not pass for a withdrawal. But it may name a grant that
     * is yet to be issued or made again, which its new epoch voids.
     */
    static GrantChange withdrawal(Team team, Address address, List<String> attributes, boolean keyPolicy)
            throws IOException {
        Attributes names = attributes.isEmpty() ? null : Attributes.parse(String.join(", ", attributes));
        Holding held = team.current().grants().holdingOf(address);
        Holding taken = named(held, names, keyPolicy).orElse(null);
        if (taken != null) {
            return new GrantChange(address, held, held.beyond(taken));
        }
        for (Holding awaited : awaited(team, address)) {
            Optional<Holding> stopped = named(awaited, names, keyPolicy);
            if (stopped.isPresent()) {
                return new GrantChange(address, held, held.beyond(stopped.get()));
            }
        }
        throw CloisterException.invalidInput(
                address + (held.isEmpty() ? " holds nothing in this team" : " does not hold all of that, but " + held)
                        + ". Nothing was changed. `cloister team members` shows who holds what.");
    }

    /** All of the holding if nothing is named, and empty if it lacks anything that is. */
    private static Optional<Holding> named(Holding held, @Nullable Attributes names, boolean keyPolicy) {
        if (names == null && !keyPolicy) {
            return held.isEmpty() ? Optional.empty() : Optional.of(held);
        }
        Attributes found = names == null || held.attributes() == null
                ? null
                : held.attributes().namedBy(names).orElse(null);
        boolean lacks = (names != null && found == null) || (keyPolicy && held.keyPolicy() == null);
        return lacks ? Optional.empty() : Optional.of(new Holding(found, keyPolicy ? held.keyPolicy() : null));
    }

    private static List<Holding> awaited(Team team, Address address) throws IOException {
        Stream<Holding> approved = new Docket(team, team.current())
                .grantsTo(address).stream()
                        .filter(Step::isGood)
                        .map(step -> step.change().holding());
        Stream<Holding> due = Arrears.of(team).grants().due().stream()
                .filter(grant -> grant.address().equals(address))
                .map(GrantChange::after);
        return Stream.concat(approved, due).toList();
    }
}
