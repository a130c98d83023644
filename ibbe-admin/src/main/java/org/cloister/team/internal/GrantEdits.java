package org.cloister.team.internal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.Attributes;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Terms;
import org.cloister.team.Address;
import org.cloister.team.GrantChange;
import org.cloister.team.Holding;
import org.cloister.team.internal.format.Change;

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

    /**
     * What these name of a holding: all of it if there are none. A bare name stands for all its values.
     *
     * @return empty if any of them names nothing
     */
    static Optional<Holding> named(Holding held, List<String> names) throws CloisterException {
        if (names.isEmpty()) {
            return Optional.of(held).filter(all -> !all.isEmpty());
        }
        Attributes wanted = Attributes.parse(String.join(", ", names));
        return Optional.ofNullable(held.attributes())
                .flatMap(attributes -> attributes.namedBy(wanted))
                .map(found -> new Holding(found, null));
    }

    /** The numbers that a grant would lower. */
    static Holding lowered(Holding held, Terms granted) {
        return held.attributes() != null && granted instanceof Attributes lower
                ? new Holding(held.attributes().above(lower).orElse(null), null)
                : Holding.NONE;
    }

    /** A mistake must not pass for a withdrawal. But one may be meant to stop a grant that has not been made yet. */
    static void requireAwaited(Team team, Address address, Holding held) throws IOException {
        if (new Docket(team, team.current()).grantsTo(address).stream().noneMatch(Step::isGood)
                && !Arrears.of(team).grants().awaits(address)) {
            throw CloisterException.invalidInput((held.isEmpty()
                            ? address + " holds nothing in this team"
                            : address + " does not hold all of that, but " + held)
                    + ", so nothing was changed. `cloister team members` shows who holds what.");
        }
    }
}
