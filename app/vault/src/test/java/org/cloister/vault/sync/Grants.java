package org.cloister.vault.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.sync.Tally.Situation.GRANT;
import static org.cloister.vault.sync.Tally.Situation.UNGRANT;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.sync.Ledger.Deed;

/** One attribute, which any administrator takes away and Cy grants, and messages that are sealed to it meanwhile. */
final class Grants {
    private final Office office;
    private final Ledger ledger;
    private final Tally tally;
    private final List<byte[]> sealed = new ArrayList<>();

    Grants(Office office, Ledger ledger, Tally tally) {
        this.office = office;
        this.ledger = ledger;
        this.tally = tally;
    }

    /** Returns what it did. */
    String toggle(Machine machine, Address person) throws IOException {
        Administration team = machine.teamView().administer();
        if (ledger.holds(person, ledger.linksOn(machine))) {
            team.ungrant(person, List.of(), false);
            ledger.note(machine, Deed.UNGRANT, Office.ATTRIBUTE, person);
            tally.count(UNGRANT);
            return "ungrants " + person;
        } else if (machine.equals(office.cy)) {
            assertThat(team.grant(person, Attributes.parse(Office.ATTRIBUTE)).isEmpty())
                    .isFalse();
            ledger.note(machine, Deed.GRANT, Office.ATTRIBUTE, person);
            tally.count(GRANT);
            return "grants " + person;
        }
        return "cannot grant";
    }

    /** The message is its number. */
    void seal(Machine machine) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayInputStream message = new ByteArrayInputStream(new byte[] {(byte) sealed.size()});
        machine.workspace.sealing().seal(null, Policy.parse(Office.ATTRIBUTE), message, out);
        sealed.add(out.toByteArray());
    }

    /** No withdrawal is lost, nor any grant that none beat (R11), and holders open what any branch sealed (R10). */
    void judge() throws IOException {
        Set<String> entries = ledger.linksOn(office.cy);
        List<Address> holders = Office.HOLDERS_AT_FIRST.stream()
                .filter(person -> ledger.holds(person, entries))
                .toList();
        for (Machine machine : office.honest) {
            assertThat(machine.teamView().holdings().keySet())
                    .as("the holders on %s", machine)
                    .containsExactlyElementsOf(holders);
        }
        for (Machine machine : List.of(office.desktop, office.ben)) {
            if (holders.contains(machine.address)
                    && machine.teamView().status().device().standing() == TeamStatus.Standing.ENROLLED) {
                opensAll(machine);
            }
        }
    }

    private void opensAll(Machine machine) throws IOException {
        for (int number = 0; number < sealed.size(); number++) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            machine.workspace.sealing().unseal(null, new ByteArrayInputStream(sealed.get(number)), out);
            assertThat(out.toByteArray()).containsExactly(number);
        }
    }
}
