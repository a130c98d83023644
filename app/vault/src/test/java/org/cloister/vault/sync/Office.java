package org.cloister.vault.sync;

import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Administration;
import org.cloister.vault.internal.usecase.Packs;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Trees;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;

/**
 * Where every run starts. Ada owns a vault, has it on two machines, and has shared it with finance. Cy audits the
 * team, and administers it with Ben and with Ada's laptop. Mal is in finance and legal, and will not stay.
 */
final class Office implements AutoCloseable {
    static final List<String> GROUPS = List.of("finance", "legal", "board");
    static final List<String> MALS_GROUPS = List.of("finance", "legal");
    static final Map<String, List<Address>> GROUPS_AT_FIRST = Map.of(
            "finance", addresses("ada", "ben", "cy", "mal"),
            "legal", addresses("ben", "mal"),
            "board", addresses("ada", "cy"));
    static final String ATTRIBUTE = "staff";
    static final List<Address> HOLDERS_AT_FIRST = addresses("ada", "ben", "mal");

    final Machine desktop;
    final Machine laptop;
    final Machine ben;
    final Machine cy;
    final Machine mal;
    final List<Machine> honest;
    final List<Machine> administrators;

    private final List<Machine> all;
    private final Map<Path, ByteBuffer> syncedFiles;
    private final Map<Path, byte[]> profileFiles = new HashMap<>();

    Office(Path root) throws IOException {
        desktop = new Machine(root.resolve("desktop"), "ada", true);
        laptop = new Machine(root.resolve("laptop"), "ada", true);
        ben = new Machine(root.resolve("ben"), "ben", false);
        cy = new Machine(root.resolve("cy"), "cy", false);
        mal = new Machine(root.resolve("mal"), "mal", false);
        honest = List.of(desktop, laptop, ben, cy);
        administrators = List.of(cy, ben, laptop);
        all = List.of(desktop, laptop, ben, cy, mal);

        foundTeam();
        for (Machine machine : all) {
            Packs.makeFrequent(machine.workspace);
        }
        Trees.copyMissing(cy.synced, desktop.synced);
        desktop.workspace.vaults().create(desktop.vault, VaultMode.SGX, VaultCipher.SIV_GCM, Story::password);
        desktop.workspace.sharing().share(desktop.vault, Story.password(), null, "finance", Story::password, _ -> {});

        syncedFiles = new Scanner(desktop.synced).scan();
        for (Machine machine : all) {
            for (Path file : Story.filesIn(machine.workspace.home())) {
                profileFiles.put(file, Files.readAllBytes(file));
            }
        }
    }

    /** Puts the profiles back as they were, empties each synced folder, and returns what those held at the start. */
    Map<Path, ByteBuffer> reset() throws IOException {
        for (Machine machine : all) {
            machine.lock();
            Disk.deleteTree(machine.synced);
            Disk.deleteTree(machine.workspace.home());
        }
        for (Map.Entry<Path, byte[]> file : profileFiles.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.write(file.getKey(), file.getValue());
        }
        return syncedFiles;
    }

    @Override
    public void close() throws IOException {
        for (Machine machine : all) {
            machine.close();
        }
    }

    private void foundTeam() throws IOException {
        TeamView team = cy.workspace.teams().create(cy.team, "Acme", cy.address, true);
        Administration administration = team.administer();
        for (Machine machine : List.of(desktop, laptop, ben, mal)) {
            Trees.copyMissing(cy.team, machine.team);
            TeamView joined = machine.workspace
                    .teams()
                    .join(machine.team, machine.address, team.status().code(), true);
            Trees.copyMissing(machine.team, cy.team);
            administration.approve(List.of(
                    new Applicant(machine.address, joined.status().device().code())));
        }
        for (String group : GROUPS) {
            administration.createGroup(group, GROUPS_AT_FIRST.get(group));
        }
        for (Address holder : HOLDERS_AT_FIRST) {
            administration.grant(holder, Attributes.parse(ATTRIBUTE));
        }
        for (Machine machine : List.of(ben, laptop)) {
            Trees.copyMissing(cy.team, machine.team);
            Code code = machine.teamView().replicating().request(null).code();
            Trees.copyMissing(machine.team, cy.team);
            team.replicating().approve(code, Expectations.usual(true));
            Trees.copyMissing(cy.team, machine.team);
            machine.teamView().replicating().accept();
        }
    }
}
