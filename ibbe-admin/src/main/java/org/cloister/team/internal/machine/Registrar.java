package org.cloister.team.internal.machine;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.machine.Register.InForce;
import org.cloister.team.internal.model.machine.Certified;

/** The auditor's side of the {@link Register}. The key stays the caller's. */
public record Registrar(KnownTeam known, Engine engine, Key auditorKey, Instant now) {
    /** Normalises a certificate's name, and refuses one that could not be shown on a line. */
    public static String name(String typed) throws CloisterException {
        return Names.check(typed);
    }

    public void certify(Certified certified) throws IOException {
        FolderLock.during(known.home(), () -> {
            Register register = read().requireWhole();
            if (!named(certified.name(), register).isEmpty()) {
                throw CloisterException.invalidInput("A certificate named " + certified.name() + " is in force. Choose"
                        + " another name, or withdraw that one first.");
            }
            Certified.Node twin = certified instanceof Certified.Node node
                    ? register.nodeWith(node.key()).orElse(null)
                    : null;
            if (twin != null) {
                throw CloisterException.invalidInput("That TPM is certified already, as the node " + twin.name()
                        + ". To change its attributes, withdraw that certificate first.");
            }
            append(MachineRecord.certifying(certified, now), register);
            return certified;
        });
    }

    /** Withdraws all or none, and waits for no missing record. */
    public List<Certified> withdraw(List<String> names) throws IOException {
        return FolderLock.during(known.home(), () -> {
            Register register = read();
            List<InForce<Certified>> found = new ArrayList<>();
            for (String name : names) {
                List<InForce<Certified>> named = named(name, register);
                if (named.isEmpty()) {
                    register.requireWhole();
                    throw CloisterException.invalidInput("No certificate named " + name + " is in force, so nothing was"
                            + " withdrawn. `cloister monitor list` shows those that are.");
                }
                named.stream().filter(each -> !found.contains(each)).forEach(found::add);
            }
            append(
                    MachineRecord.withdrawing(
                            found.stream().map(each -> each.record().id()).toList(), now),
                    register);
            return found.stream().map(InForce::says).toList();
        });
    }

    private Register read() throws IOException {
        Team.read(known).requireInReach();
        return new Register(known);
    }

    private static List<InForce<Certified>> named(String name, Register register) {
        return register.inForce(Certified.class).stream()
                .filter(each -> Names.areAlike(each.says().name(), name))
                .toList();
    }

    /** Storage first, so that it is never behind the profile; the profile at once, so that storage cannot take it back. */
    private void append(Draft draft, Register register) throws IOException {
        byte[] record = draft.after(register.heads())
                .sign(known.id(), engine, auditorKey)
                .bytes();
        Register.in(known.folder()).write(record);
        Register.in(known.kept()).write(record);
    }
}
