package org.cloister.server.internal.monitor;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;

/** A Merkle tree of customers' nonces. Leaves and branches hash apart, and an odd last node moves up unchanged. */
final class NonceTree {
    /** Where a leaf stands among how many, and its siblings from the bottom up. */
    record Path(int index, int size, List<Id> siblings) {
        /** The root of a tree that has this nonce at this place; empty if the path does not fit the place. */
        Optional<Id> rootOver(Id nonce) {
            Iterator<Id> rest = siblings.iterator();
            Id node = leaf(nonce);
            for (int at = index, last = size - 1; last > 0; at /= 2, last /= 2) {
                if ((at ^ 1) > last) {
                    continue;
                } else if (!rest.hasNext()) {
                    return Optional.empty();
                }
                node = at % 2 == 0 ? branch(node, rest.next()) : branch(rest.next(), node);
            }
            return index >= size || rest.hasNext() ? Optional.empty() : Optional.of(node);
        }
    }

    /** From the leaves up. */
    private final List<List<Id>> levels = new ArrayList<>();

    /** Takes at least one nonce. */
    NonceTree(List<Id> nonces) {
        levels.add(nonces.stream().map(NonceTree::leaf).toList());
        while (levels.getLast().size() > 1) {
            List<Id> below = levels.getLast();
            List<Id> level = new ArrayList<>();
            for (int left = 0; left < below.size(); left += 2) {
                level.add(left + 1 < below.size() ? branch(below.get(left), below.get(left + 1)) : below.get(left));
            }
            levels.add(level);
        }
    }

    Id root() {
        return levels.getLast().getFirst();
    }

    Path pathOf(int index) {
        List<Id> siblings = new ArrayList<>();
        int at = index;
        for (List<Id> level : levels) {
            if ((at ^ 1) < level.size()) {
                siblings.add(level.get(at ^ 1));
            }
            at /= 2;
        }
        return new Path(index, levels.getFirst().size(), siblings);
    }

    private static Id leaf(Id nonce) {
        return Id.hash(Context.of("batch-leaf", nonce.bytes()));
    }

    private static Id branch(Id left, Id right) {
        return Id.hash(Context.of("batch-branch", left.bytes(), right.bytes()));
    }
}
