package org.cloister.team.internal.machine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Selection;

/**
 * One reading of what a team's auditor has certified of machines. Its records are chained, so that storage cannot drop a
 * withdrawal from among them, and the profile keeps them (R7). A fork needs no merge: a withdrawal counts in any branch.
 * Several threads may share a reading.
 */
public final class Register {
    /** A certificate that is not withdrawn. */
    public record InForce<T extends Certified>(SignedRecord record, T says) {}

    /** A node's name and attributes, and the certificates that give them. */
    public record Configuration(String node, Attributes attributes, List<SignedRecord> certificates) {}

    private final KnownTeam known;
    private final Chain.Rules rules;
    private final Chain chain;
    private final Set<Id> withdrawn = new HashSet<>();
    private final List<MachineRecord> records = new ArrayList<>();
    private final Map<AttestationKey, List<InForce<Certified.Node>>> nodes;
    private final List<InForce<Certified.Software>> software;

    public Register(KnownTeam known) throws IOException {
        this.known = known;
        this.rules = new Chain.Rules(
                Kind.MACHINE_RECORD,
                known.id(),
                known.charter().auditorKey().bytes(),
                "The register of the machines of " + known.name(),
                "the auditor",
                "cloister team check --repair");
        this.chain = Chain.read(rules, in(known.folder()), in(known.kept()));
        for (SignedRecord link : chain.links().reversed()) {
            records.add(MachineRecord.read(link));
            withdrawn.addAll(records.getLast().withdrawn());
        }
        this.nodes = inForce(Certified.Node.class).stream()
                .collect(groupingBy(node -> node.says().key()));
        this.software = inForce(Certified.Software.class);
    }

    /** As {@link #requireWhole}, and it must have each record that one of these epochs was started after. */
    public Register requireWholeAsOf(Collection<SignedAttributeEpoch> epochs) throws CloisterException {
        requireWhole();
        Set<Id> here = ids();
        if (!epochs.stream().allMatch(epoch -> here.containsAll(epoch.registerHeads()))) {
            throw CloisterException.syncing(rules.notWhole());
        }
        return this;
    }

    /** Refuses a reading that may lack a withdrawal. An empty one lets nobody in, and so lacks nothing. */
    Register requireWhole() throws CloisterException {
        Optional<CloisterException> gap = chain.gap();
        if (gap.isPresent() && !records.isEmpty()) {
            throw gap.get();
        }
        return this;
    }

    /** Oldest first. */
    public <T extends Certified> List<InForce<T>> inForce(Class<T> type) {
        List<InForce<T>> found = new ArrayList<>();
        for (MachineRecord each : records) {
            Certified certified = each.certified();
            if (certified != null
                    && type.isInstance(certified)
                    && !isWithdrawn(each.record().id())) {
                found.add(new InForce<>(each.record(), type.cast(certified)));
            }
        }
        return found;
    }

    public boolean isWithdrawn(Id certificate) {
        return withdrawn.contains(certificate);
    }

    public Optional<Certified.Node> nodeWith(AttestationKey key) {
        return nodes.getOrDefault(key, List.of()).stream().map(InForce::says).findFirst();
    }

    /** The registers that tell certified software apart, if any is certified. */
    public Optional<Selection> selection() {
        return software.stream().map(each -> each.says().pcrs().selection()).reduce(Selection::union);
    }

    /** What a node is, once a quote has proved these values. Without certified software it is nothing at all. */
    public Configuration configurationOf(Certified.Node node, Pcrs proved) throws CloisterException {
        List<SignedRecord> certificates = new ArrayList<>();
        List<Attributes> given = new ArrayList<>();
        for (InForce<Certified.Software> each : software) {
            if (proved.includes(each.says().pcrs())) {
                certificates.add(each.record());
                given.add(each.says().attributes());
            }
        }
        if (certificates.isEmpty()) {
            throw CloisterException.noAccess("The PCRs of the node " + node.name() + " match no certified software."
                    + " Start it again with software that is certified, or ask the auditor to certify this.");
        }
        for (InForce<Certified.Node> each : nodes.getOrDefault(node.key(), List.of())) {
            certificates.add(each.record());
            given.add(each.says().attributes());
        }
        Attributes attributes = Attributes.union(given)
                .orElseThrow(() -> CloisterException.noAccess("The certificates that fit the node " + node.name()
                        + " give one name two numbers, or more attributes than a key holds. Ask the auditor to withdraw"
                        + " one."));
        return new Configuration(node.name(), attributes, certificates);
    }

    public List<SignedRecord> heads() {
        return chain.heads();
    }

    public List<Finding> findings() throws IOException {
        RecordCheck stored = new RecordCheck(in(known.folder()));
        List<Finding> findings = new ArrayList<>(stored.findings());
        Set<Id> links = ids();
        stored.whole().stream().filter(id -> !links.contains(id)).forEach(id -> findings.add(stored.ignored(id)));
        if (!records.isEmpty()) {
            chain.findings(stored, in(known.kept()), in(known.folder()).path()).stream()
                    .filter(finding -> finding.kind() != Finding.Kind.FORK)
                    .forEach(findings::add);
        }
        return findings;
    }

    /** Undoes a restore, and returns how many records that took. */
    public int putBack(SetAside aside) throws IOException {
        RecordCheck stored = new RecordCheck(in(known.folder()));
        int count = 0;
        for (MachineRecord each : records) {
            count += stored.putBack("", each.record().bytes(), aside) ? 1 : 0;
        }
        return count;
    }

    private Set<Id> ids() {
        return records.stream().map(each -> each.record().id()).collect(toSet());
    }

    static RecordFolder in(TeamFolder folder) {
        return new RecordFolder(folder.path().resolve("machines"), "");
    }
}
