package org.cloister.vault.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.sync.Tally.Situation.FORK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.Vaults.Intent;

/** What must hold once every file has arrived and any forks have been merged. */
record Outcome(Office office, Map<Machine, SyncClient> clients, Administrators administrators, Tally tally) {
    static List<String> groupsSharedOn(Machine machine) throws IOException {
        return machine.workspace.vaults().info(machine.vault).shares().stream()
                .map(VaultInfo.Share::name)
                .toList();
    }

    void judge(Writes writes, Access access, Mal mal) throws IOException {
        syncEverything();
        mergeLogs();
        judgeGroups();
        administrators.grants().judge();
        mergeIfForked(office.desktop);
        syncEverything();

        List<Machine> insiders = insiders();
        Set<String> expected = new HashSet<>(writes.live());
        for (Machine machine : insiders) {
            String line = "last write on " + machine;
            Files.writeString(machine.unlock(Intent.WRITE).fileSystem().getPath("/" + machine), line);
            expected.add(line);
            if (access.shutsMalOut(machine)) {
                mal.mustNotRead(line);
            }
        }
        syncEverything();
        for (Machine machine : insiders) {
            if (clients.get(machine).brand() == Brand.NEXTCLOUD) {
                Writes.renameConflictCopies(machine.unlock(Intent.WRITE), " of " + machine);
                syncEverything();
            }
        }

        List<Path> keyring = Story.filesIn(office.desktop.vault.resolve("keyring"));
        Map<String, List<String>> owners = Writes.readAll(office.desktop.unlock(Intent.READ));
        for (Machine machine : office.honest) {
            machine.lock();
            if (insiders.contains(machine)) {
                assertThat(Writes.readAll(machine.unlock(Intent.WRITE)))
                        .as("what %s reads", machine)
                        .isEqualTo(owners);
            } else {
                assertRefused(NO_ACCESS, () -> machine.unlock(Intent.WRITE));
            }
        }
        assertThat(owners).as("every file is readable").doesNotContainValue(List.of());
        assertThat(owners.values().stream().flatMap(List::stream))
                .as("every write is reachable")
                .containsAll(expected);
        syncEverything();
        assertThat(Story.filesIn(office.desktop.vault.resolve("keyring")))
                .as("rotation has stopped")
                .isEqualTo(keyring);

        mal.overhear(clients.get(office.desktop).files());
        mal.tryEveryKey();
    }

    /**
     * All try to merge at once, which forks the log again, and then one alone. A first try may fail, since only its own
     * administrator may have a branch's state once another has collected it. If it was collected before it had reached
     * them, nobody has it, and a repair merges without it.
     */
    private void mergeLogs() throws IOException {
        for (Machine machine : office.administrators) {
            try {
                administrators.merge(machine);
            } catch (CloisterException e) {
                assertThat(e.reason()).isEqualTo(CloisterException.Reason.SYNCING);
            }
        }
        syncEverything();
        try {
            administrators.merge(office.cy);
        } catch (CloisterException e) {
            assertThat(e).hasMessageContaining("is not all here");
            office.cy.workspace.checking().repairTeam(null);
        }
        syncEverything();
    }

    /** No removal is lost, nor any addition that none beat, and all agree (R11). */
    private void judgeGroups() throws IOException {
        Ledger ledger = administrators.ledger();
        Set<String> entries = ledger.linksOn(office.cy);
        Map<String, List<Address>> expected = new HashMap<>();
        for (String group : Office.GROUPS) {
            if (!ledger.isDeleted(group, entries)) {
                expected.put(
                        group,
                        Story.addresses("ada", "ben", "cy", "mal").stream()
                                .filter(person -> ledger.isMember(group, person, entries))
                                .toList());
            }
        }
        for (Machine machine : office.honest) {
            assertThat(groupsOn(machine)).as("the groups on %s", machine).isEqualTo(expected);
        }
        assertThat(office.desktop.teamView().members().stream().map(TeamView.Enrolled::address))
                .filteredOn(office.mal.address::equals)
                .as("Mal's device")
                .hasSize(ledger.hasVoided(office.mal.address, entries) ? 0 : 1);
        assertThat(office.desktop.workspace.checking().checkTeam(null).severity())
                .isEqualTo(Finding.Severity.HARMLESS);
    }

    private static Map<String, List<Address>> groupsOn(Machine machine) throws IOException {
        TeamView team = machine.teamView();
        Map<String, List<Address>> groups = new HashMap<>();
        for (TeamView.GroupSummary group : team.groups()) {
            groups.put(group.name(), team.membersOf(group.name()));
        }
        return groups;
    }

    private void mergeIfForked(Machine owner) throws IOException {
        owner.lock();
        try {
            owner.unlock(Intent.WRITE);
        } catch (CloisterException e) {
            assertThat(e).hasMessageContaining("two places at once");
            owner.workspace.sharing().repair(owner.vault, Story.password(), null);
            tally.count(FORK);
        }
    }

    /** The owner's machines, and those of the enrolled people in a group that the vault is shared with. */
    private List<Machine> insiders() throws IOException {
        List<Address> members = new ArrayList<>();
        Map<String, List<Address>> groups = groupsOn(office.cy);
        for (String group : groupsSharedOn(office.desktop)) {
            members.addAll(groups.getOrDefault(group, List.of()));
        }
        if (office.ben.teamView().status().device().standing() != TeamStatus.Standing.ENROLLED) {
            members.removeIf(office.ben.address::equals);
        }
        return office.honest.stream()
                .filter(machine -> machine.isOwner || members.contains(machine.address))
                .toList();
    }

    private void syncEverything() throws IOException {
        for (boolean moved = true; moved; ) {
            moved = false;
            for (SyncClient client : clients.values()) {
                moved |= client.syncAll();
            }
        }
    }
}
