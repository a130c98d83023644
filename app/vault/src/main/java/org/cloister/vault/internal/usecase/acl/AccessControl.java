package org.cloister.vault.internal.usecase.acl;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.acl.Lookup;
import org.cloister.vault.internal.acl.Members;
import org.cloister.vault.internal.acl.Paths;
import org.cloister.vault.internal.acl.Rule;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.acl.SharedContents;
import org.cloister.vault.internal.acl.Spot;
import org.cloister.vault.internal.acl.Staged;
import org.cloister.vault.internal.acl.Upkeep;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.model.Tidied;
import org.jspecify.annotations.Nullable;

/**
 * A vault's permissions, for whoever holds its keys: nothing here is checked against them. They bind the users of a
 * server, who get the vault through {@link #as}. It is safe to use from many threads, for as long as the vault is open.
 */
public final class AccessControl {
    private final RuledVault vault;
    private final Members members;
    private final SharedContents.@Nullable Naming naming;
    private final boolean deduplicates;
    private final Upkeep upkeep;

    /** For {@code OpenVault.accessControl}, which has no naming to give for a {@code v1} vault. */
    public AccessControl(RuledVault vault, Members members, SharedContents.@Nullable Naming naming) {
        this(vault, members, naming, false);
    }

    private AccessControl(
            RuledVault vault, Members members, SharedContents.@Nullable Naming naming, boolean deduplicates) {
        this.vault = vault;
        this.members = members;
        this.naming = naming;
        this.deduplicates = deduplicates;
        this.upkeep = new Upkeep(vault);
    }

    /** The same, but its users' new files are stored once if they are equal. */
    public AccessControl deduplicating() throws CloisterException {
        if (naming == null) {
            throw CloisterException.invalidInput("Only an sgx vault can be deduplicated, since Cryptomator could not"
                    + " read the files. Convert it first, or serve it without deduplication.");
        }
        return new AccessControl(vault, members, naming, true);
    }

    public UserFiles as(Address user) {
        return new UserFiles(this, vault, new Lookup(vault, members, user), user);
    }

    public Permissions permissions(String path) throws IOException {
        members.refresh();
        Entry entry = entry(path);
        Rule own = effectiveRule(entry);
        List<Grant> grants = grantsOf(own, entry.path());
        Path level = entry.path();
        for (Rule rule = own; rule.inherits() && level.getParent() != null; ) {
            level = Disk.parentOf(level);
            rule = effectiveRule(vault.files().entry(level));
            if (rule.creator() != null) {
                grants.add(new Grant(Grantee.person(rule.creator()), Right.OWN, level.toString()));
            }
            grants.addAll(grantsOf(rule, level));
        }
        return new Permissions(entry.path().toString(), own.creator(), own.inherits(), List.copyOf(grants));
    }

    /**
     * Sets these grantees' rights on one entry, all or none of them, and leaves the others'. {@link Right#NONE} removes a
     * grant. A creator who is named here stops owning the entry as its creator. What is inherited stays.
     */
    public void setRights(String path, Map<Grantee, Right> rights) throws IOException {
        members.refresh();
        change(path, rule -> {
            Map<Id, Right> groups = new LinkedHashMap<>(rule.groups());
            Map<Address, Right> people = new LinkedHashMap<>(rule.people());
            Address creator = rule.creator();
            for (Map.Entry<Grantee, Right> right : rights.entrySet()) {
                if (right.getKey().kind() == Grantee.Kind.GROUP) {
                    groups.put(members.idOf(right.getKey().name()), right.getValue());
                } else {
                    Address person = Address.parse(right.getKey().name());
                    people.put(person, right.getValue());
                    creator = person.equals(creator) ? null : creator;
                }
            }
            groups.values().removeIf(Right.NONE::equals);
            people.values().removeIf(Right.NONE::equals);
            return new Rule(rule.inherits(), creator, groups, people);
        });
    }

    /** Sets whether the rights on an entry's folder hold on the entry too. */
    public void setInheritance(String path, boolean inherits) throws IOException {
        Entry entry = entry(path);
        if (entry.path().getParent() == null || (inherits && Paths.isStray(entry.path(), entry.kind()))) {
            throw CloisterException.invalidInput(entry.path() + " never inherits. Grant rights on it instead.");
        }
        change(path, rule -> rule.inheriting(inherits));
    }

    /** Takes away an entry's grants, creator and inheritance, even if their record is damaged. */
    public void reset(String path) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Entry entry = entry(path);
            Id key = vault.rules().keyOf(entry);
            try {
                vault.rules().read(key, entry.path());
            } catch (CloisterException e) {
                if (e.reason() == CloisterException.Reason.UNSUPPORTED) {
                    throw e;
                }
            }
            vault.rules().write(key, Rule.CLOSED);
        }
    }

    /** Frees deduplicated contents that two calls in a row have found unused. A server calls it every few minutes. */
    public void freeUnused() throws IOException {
        upkeep.freeUnused();
    }

    /** Frees at once all that nothing refers to. Call it only when the vault has finished syncing. */
    public Tidied tidy() throws IOException {
        return upkeep.tidy();
    }

    /** A file stays stored the way it is, since only then does one rename replace it (R8). */
    Staged stage(Spot file) throws IOException {
        Entry present = file.entry();
        boolean isShared = present == null ? deduplicates : present.attributes().isDeduplicated();
        return isShared && naming != null
                ? new SharedContents(vault, naming, file.path())
                : Staged.of(vault.files().replace(file.path()));
    }

    private interface Edit {
        Rule of(Rule present) throws IOException;
    }

    private void change(String path, Edit edit) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Entry entry = entry(path);
            Id key = vault.rules().keyOf(entry);
            Rule next = edit.of(vault.rules().read(key, entry.path()));
            if (next.size() > Rule.MAX_GRANTS) {
                throw CloisterException.invalidInput("An entry has at most " + Rule.MAX_GRANTS
                        + " grants. Put people in a group, and grant to that.");
            }
            vault.rules().write(key, next);
        }
    }

    private Rule effectiveRule(Entry entry) throws IOException {
        Rule rule = vault.rules().read(vault.rules().keyOf(entry), entry.path());
        return entry.path().getParent() == null || Paths.isStray(entry.path(), entry.kind())
                ? rule.inheriting(false)
                : rule;
    }

    private List<Grant> grantsOf(Rule rule, Path from) throws IOException {
        List<Grant> grants = new ArrayList<>();
        for (Map.Entry<Id, Right> group : rule.groups().entrySet()) {
            members.nameOf(group.getKey())
                    .ifPresent(name -> grants.add(new Grant(Grantee.group(name), group.getValue(), from.toString())));
        }
        rule.people().forEach((person, right) -> grants.add(new Grant(Grantee.person(person), right, from.toString())));
        grants.sort(Comparator.comparing((Grant grant) -> grant.to().kind())
                .thenComparing(grant -> grant.to().name()));
        return grants;
    }

    private Entry entry(String path) throws IOException {
        Entry entry = vault.files().entry(Paths.parse(vault.files(), path));
        if (entry.problem() != null) {
            throw entry.problem();
        } else if (entry.kind() == Kind.LINK) {
            throw CloisterException.invalidInput(
                    entry.path() + " is a link, which a server neither shows nor follows. Name what it leads to.");
        }
        return entry;
    }
}
