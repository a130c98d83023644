package org.cloister.vault.sync;

import static org.cloister.vault.sync.Tally.Situation.REFUSED_AS_OUTSIDER;
import static org.cloister.vault.sync.Tally.Situation.REFUSED_AS_SYNCING;
import static org.cloister.vault.sync.Tally.Situation.SHARE;
import static org.cloister.vault.sync.Tally.Situation.UNSHARE;
import static org.cloister.vault.sync.Tally.Situation.WRITE;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.Sharing;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;

/** One run: people work and files travel in an order that the seed draws, and then the {@link Outcome} is judged. */
final class Simulation {
    private static final int STEPS = 48;

    private final Office office;
    private final Random random;
    private final Tally tally;
    private final Cloud cloud;
    private final Writes writes;
    private final Map<Machine, SyncClient> clients = new LinkedHashMap<>();
    private final List<String> diary = new ArrayList<>();
    private final Ledger ledger;
    private final Access access;
    private final Administrators administrators;

    Simulation(Office office, long seed, Tally tally) throws IOException {
        this.office = office;
        this.tally = tally;
        random = new Random(new SplittableRandom(seed).nextLong());
        writes = new Writes(random);
        cloud = new Cloud(random, tally);
        cloud.files.putAll(office.reset());
        diary.add("Seed " + seed);
        for (Machine machine : office.honest) {
            // A copy that never leaves a member's machine would be lost with their membership, whatever we do.
            Brand brand = anyOf(Stream.of(Brand.values())
                    .filter(each -> machine.isOwner || each != Brand.NEXTCLOUD)
                    .toList());
            clients.put(machine, new SyncClient(machine.synced, brand, cloud));
            diary.add(machine + " uses " + brand);
        }
        ledger = new Ledger(office.cy);
        access = new Access(office, ledger);
        administrators = new Administrators(office, random, ledger, new Grants(office, ledger, tally), tally, diary);
    }

    /** A failure tells all that happened before it. */
    void run() {
        try (Mal mal = new Mal(office.mal, cloud)) {
            for (int step = 0; step < STEPS; step++) {
                step(mal);
            }
            diary.add("everything syncs");
            new Outcome(office, clients, administrators, tally).judge(writes, access, mal);
        } catch (IOException | RuntimeException | AssertionError e) {
            throw new AssertionError(String.join("\n", diary) + "\n" + e, e);
        }
    }

    private void step(Mal mal) throws IOException {
        Machine machine = anyOf(office.honest);
        Machine owner = anyOf(List.of(office.desktop, office.laptop));
        Machine administrator = anyOf(office.administrators);
        int draw = random.nextInt(100);
        if (draw < 16) {
            diary.add(machine + " syncs some files");
            clients.get(machine).syncSome();
        } else if (draw < 39) {
            diary.add(machine + " syncs all files");
            clients.get(machine).syncAll();
        } else if (draw < 62) {
            attempt(machine, "writes", mal, () -> write(machine, mal));
        } else if (draw < 65) {
            attempt(machine, "reads", mal, () -> Writes.readAll(machine.unlock(Intent.READ)));
        } else if (draw < 81) {
            attempt(administrator, "administers", mal, () -> administrators.act(administrator, mal));
        } else if (draw < 83) {
            enrolBen(mal);
        } else if (draw < 91) {
            changeShares(owner, mal);
        } else if (draw < 94) {
            attempt(owner, "repairs", mal, () -> owner.workspace.sharing().repair(owner.vault, Story.password(), null));
        } else {
            diary.add("mal forges");
            ledger.noteForgery(mal.forge());
        }
    }

    private void write(Machine machine, Mal mal) throws IOException {
        String line = writes.write(machine.unlock(Intent.WRITE));
        diary.add("  " + line);
        tally.count(WRITE);
        if (access.shutsMalOut(machine)) {
            mal.mustNotRead(line);
        }
    }

    /** Ben loses his device, and Cy resets and enrols him. Whatever is on its way elsewhere may still void that. */
    private void enrolBen(Mal mal) throws IOException {
        attempt(office.cy, "replaces Ben's device", mal, () -> {
            carry(office.ben, office.cy);
            administrators.resetBen();
            mal.overhear(clients.get(office.cy).files());
            carry(office.cy, office.ben);
            Code code = administrators.rejoin();
            carry(office.ben, office.cy);
            administrators.approve(code);
        });
    }

    private void carry(Machine from, Machine to) throws IOException {
        clients.get(from).syncAll();
        clients.get(to).syncAll();
    }

    private void changeShares(Machine owner, Mal mal) throws IOException {
        String group = anyOf(Office.GROUPS);
        Sharing sharing = owner.workspace.sharing();
        attempt(owner, "looks at the share with " + group, mal, () -> {
            boolean shares = !Outcome.groupsSharedOn(owner).contains(group);
            if (shares && ledger.isDeleted(group, ledger.linksOn(owner))) {
                return;
            }
            diary.add(shares ? "  shares" : "  unshares");
            if (shares && Office.MALS_GROUPS.contains(group)) {
                mal.tryEveryKey();
            }
            access.change(
                    owner,
                    group,
                    shares,
                    shares
                            ? () -> sharing.share(owner.vault, Story.password(), null, group, Story::password, _ -> {})
                            : () -> sharing.unshare(owner.vault, Story.password(), null, group));
            tally.count(shares ? SHARE : UNSHARE);
        });
    }

    /** While files are on their way, the product may say "still syncing" or "no access", and nothing else (R6). */
    private void attempt(Machine machine, String what, Mal mal, Story.Step step) throws IOException {
        boolean locks = random.nextInt(3) == 0;
        diary.add(machine + (locks ? " locks and " : " ") + what);
        if (locks) {
            machine.lock();
        }
        try {
            step.run();
        } catch (CloisterException e) {
            diary.add("  refused: " + e.getMessage());
            switch (e.reason()) {
                case SYNCING -> tally.count(REFUSED_AS_SYNCING);
                case NO_ACCESS -> tally.count(REFUSED_AS_OUTSIDER);
                default -> throw e;
            }
        }
        mal.overhear(clients.get(machine).files());
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
