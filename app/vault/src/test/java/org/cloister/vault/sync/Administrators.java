package org.cloister.vault.sync;

import static org.cloister.vault.sync.Tally.Situation.ADDITION;
import static org.cloister.vault.sync.Tally.Situation.ADDITION_MADE_AGAIN;
import static org.cloister.vault.sync.Tally.Situation.DELETION;
import static org.cloister.vault.sync.Tally.Situation.ENROLMENT;
import static org.cloister.vault.sync.Tally.Situation.MERGE;
import static org.cloister.vault.sync.Tally.Situation.REMOVAL;
import static org.cloister.vault.sync.Tally.Situation.RESET;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Merge;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.sync.Ledger.Deed;

/** What the administrators do, each by what has reached their own machine. All that takes effect goes in the ledger. */
record Administrators(Office office, Random random, Ledger ledger, Grants grants, Tally tally, List<String> diary) {
    private static final String OUT_OF_DATE = "(?s).*(is not in|no group named|has no device).*";

    void act(Machine machine, Mal mal) throws IOException {
        try {
            int draw = random.nextInt(100);
            if (draw < 72) {
                changeGroup(machine, mal);
            } else if (draw < 84) {
                voidDevices(machine);
            } else if (draw < 88) {
                delete(machine);
            } else {
                merge(machine);
            }
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.INVALID_INPUT
                    || !e.getMessage().matches(OUT_OF_DATE)) {
                throw e;
            }
            diary.add("  refused: " + e.getMessage());
        }
        if (machine.equals(office.cy) || random.nextInt(3) == 0) {
            diary.add("  " + grants.toggle(machine, anyOf(List.of(office.mal, office.ben)).address));
            grants.seal(machine);
        }
    }

    void merge(Machine machine) throws IOException {
        Merge merge = machine.teamView().administer().merge();
        diary.add("  " + machine + " merges: " + merge.sentences());
        if (merge.branches() > 1) {
            tally.count(MERGE);
        }
        if (!merge.restored().isEmpty()) {
            tally.count(ADDITION_MADE_AGAIN);
        }
    }

    /** If he has a device. */
    void resetBen() throws IOException {
        merge(office.cy);
        if (office.cy.teamView().members().stream()
                .anyMatch(each -> each.address().equals(office.ben.address))) {
            office.cy.teamView().administer().reset(List.of(office.ben.address));
            ledger.note(office.cy, Deed.RESET, null, office.ben.address);
        }
    }

    /** Ben asks to enrol, as he must after a reset. Returns his device's code. */
    Code rejoin() throws IOException {
        Machine ben = office.ben;
        ben.lock();
        return ben.workspace
                .teams()
                .join(ben.team, ben.address, ben.teamView().code(), true)
                .status()
                .device()
                .code();
    }

    void approve(Code code) throws IOException {
        if (!office.cy
                .teamView()
                .administer()
                .approve(List.of(new Applicant(office.ben.address, code)))
                .isEmpty()) {
            diary.add("  enrols ben");
            tally.count(ENROLMENT);
        }
    }

    /** Mostly about Mal and finance, and a removal more often than an add. */
    private void changeGroup(Machine machine, Mal mal) throws IOException {
        boolean isMal = random.nextInt(2) > 0;
        Address person = (isMal ? office.mal : anyOf(List.of(office.ben, office.cy))).address;
        String group = anyOf(isMal ? List.of("finance", "finance", "legal") : Office.GROUPS);
        boolean mayAdd = !isMal || random.nextInt(3) == 0;
        Administration team = machine.teamView().administer();
        if (ledger.isMember(group, person, ledger.linksOn(machine))) {
            diary.add("  removes " + person + " from " + group);
            team.removeFromGroup(group, List.of(person));
            ledger.note(machine, Deed.REMOVE, group, person);
            tally.count(REMOVAL);
        } else if (mayAdd) {
            diary.add("  adds " + person + " to " + group);
            if (isMal) {
                mal.tryEveryKey();
            }
            team.addToGroup(group, List.of(person));
            ledger.note(machine, Deed.ADD, group, person);
            tally.count(ADDITION);
        }
    }

    private void voidDevices(Machine machine) throws IOException {
        Address person = anyOf(List.of(office.mal, office.ben, office.ben)).address;
        Deed deed = anyOf(List.of(Deed.RESET, Deed.RESET, Deed.EXPEL));
        diary.add("  " + deed + " " + person);
        Administration team = machine.teamView().administer();
        if (deed == Deed.RESET) {
            team.reset(List.of(person));
        } else {
            team.remove(List.of(person));
        }
        ledger.note(machine, deed, null, person);
        tally.count(RESET);
    }

    private void delete(Machine machine) throws IOException {
        diary.add("  deletes legal");
        machine.teamView().administer().deleteGroup("legal");
        ledger.note(machine, Deed.DELETE, "legal", null);
        tally.count(DELETION);
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
