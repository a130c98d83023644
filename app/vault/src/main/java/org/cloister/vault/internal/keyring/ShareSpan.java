package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Obstacles;
import org.jspecify.annotations.Nullable;

/**
 * The time for which a grant stood in a vault's access lists, by its owners' clocks. In a fork it stands while any
 * branch has it.
 *
 * @param until null if it still does
 */
public record ShareSpan(
        Grant grant, Instant since, @Nullable Instant until) {
    /**
     * Every share that a folder has had, oldest first: under each owner key of the present vault, and in the vaults
     * that it held before a conversion to {@code v1}. A list that is missing may be a share, so that is refused.
     *
     * @param seenOf what the profile has seen of a vault
     */
    public static List<ShareSpan> allIn(
            KeyringFolder storage, Function<Id, KeyringFolder> seenOf, Collection<VaultKey> present)
            throws IOException {
        List<CloisterException> unread = new ArrayList<>();
        Map<Id, AccessList> lists = listsIn(storage, unread);
        Obstacles.throwGravest(unread);
        List<VaultKey> lastKeys = new ArrayList<>(present);
        lists.values().stream()
                .filter(list -> list.phase() == AccessList.Phase.ENDED)
                .forEach(list -> lastKeys.add(list.vault()));

        List<ShareSpan> spans = new ArrayList<>();
        for (Id vault : lastKeys.stream().map(VaultKey::id).distinct().toList()) {
            lists.putAll(listsIn(seenOf.apply(vault), new ArrayList<>()));
            Lineage lineage = new Lineage(vault, storage, seenOf.apply(vault));
            Map<VaultKey, List<AccessList>> byKey = new HashMap<>();
            lists.values()
                    .forEach(list -> byKey.computeIfAbsent(list.vault(), _ -> new ArrayList<>())
                            .add(list));
            for (Map.Entry<VaultKey, List<AccessList>> key : byKey.entrySet()) {
                Optional<Instant> retired = lineage.retirementOf(key.getKey()).or(() -> endOf(key.getValue()));
                if (key.getKey().id().equals(vault)
                        && (lineage.hasSuccessor(key.getKey()) || lastKeys.contains(key.getKey()))) {
                    spans.addAll(under(key.getValue(), retired.orElse(null)));
                }
            }
        }
        spans.sort(Comparator.comparing(ShareSpan::since)
                .thenComparing(span -> span.grant().grantee().name()));
        return spans;
    }

    /** A list is in force until the first list that follows it, or until its owner key is retired or its vault ends. */
    private static Collection<ShareSpan> under(List<AccessList> lists, @Nullable Instant retired)
            throws CloisterException {
        Map<Id, Instant> followed = new HashMap<>();
        for (AccessList list : lists) {
            list.record().parents().forEach(parent -> followed.merge(parent, list.time(), ShareSpan::earlier));
        }
        if (!lists.stream().map(AccessList::id).toList().containsAll(followed.keySet())) {
            throw CloisterException.syncing(
                    "The vault's access lists have not all arrived. Let its folder finish syncing, then try again.");
        }
        Map<Id, ShareSpan> byGrant = new LinkedHashMap<>();
        for (AccessList list : lists) {
            Instant until = followed.containsKey(list.id()) ? followed.get(list.id()) : retired;
            for (Grant grant : list.grants()) {
                byGrant.merge(grant.record().id(), new ShareSpan(grant, list.time(), until), ShareSpan::joinedWith);
            }
        }
        return byGrant.values();
    }

    private static Optional<Instant> endOf(List<AccessList> lists) {
        return lists.stream()
                .filter(list -> list.phase() == AccessList.Phase.ENDED)
                .map(AccessList::time)
                .max(Comparator.naturalOrder());
    }

    private ShareSpan joinedWith(ShareSpan other) {
        Instant end = until == null || other.until == null ? null : until.isAfter(other.until) ? until : other.until;
        return new ShareSpan(grant, earlier(since, other.since), end);
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }

    private static Map<Id, AccessList> listsIn(KeyringFolder folder, List<CloisterException> unread)
            throws IOException {
        Map<Id, AccessList> lists = new HashMap<>();
        for (byte[] bytes : folder.lists().readAll(unread).values()) {
            AccessList.readAny(bytes).ifPresent(list -> lists.put(list.id(), list));
        }
        return lists;
    }
}
