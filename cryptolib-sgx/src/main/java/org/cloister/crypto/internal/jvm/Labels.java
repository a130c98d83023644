package org.cloister.crypto.internal.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cloister.crypto.internal.policy.Condition;
import org.cloister.crypto.internal.policy.Relation;

/** Turns conditions into the plain strings that the schemes know, and numbers into prefixes. A label is hashed as UTF-8. */
final class Labels {
    private static final int WIDTH_BITS = 7;

    private Labels() {}

    /** What the holder of these attributes has. */
    static List<String> held(List<Condition> attributes) {
        List<String> labels = new ArrayList<>();
        for (Condition attribute : attributes) {
            if (attribute.relation() == Relation.EQUAL) {
                String bits = bits(attribute.number());
                IntStream.rangeClosed(1, bits.length())
                        .forEach(end -> labels.add(label(Relation.EQUAL, attribute.name(), bits.substring(0, end))));
            } else {
                labels.addAll(accepted(attribute));
            }
        }
        return labels;
    }

    /** An attribute meets the condition exactly if it has one of these. */
    static List<String> accepted(Condition condition) {
        String name = condition.name();
        long number = condition.number();
        return switch (condition.relation()) {
            case PRESENT, TEXT -> List.of(label(condition.relation(), name, condition.text()));
            case EQUAL -> List.of(label(Relation.EQUAL, name, bits(number)));
            case LESS -> range(name, number - 1, '0');
            case AT_MOST -> range(name, number, '0');
            case GREATER -> range(name, number + 1, '1');
            case AT_LEAST -> range(name, number, '1');
        };
    }

    /** The prefixes of the bound and of all that lies beyond it: above if {@code outward} is 1, and below if 0. */
    private static List<String> range(String name, long bound, char outward) {
        String whole = bits(bound);
        String bits = whole.substring(0, Math.max(1, whole.lastIndexOf(outward) + 1));
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < bits.length(); i++) {
            if (bits.charAt(i) != outward) {
                labels.add(label(Relation.EQUAL, name, bits.substring(0, i) + outward));
            }
        }
        labels.add(label(Relation.EQUAL, name, bits));
        return labels;
    }

    /** The number's width, then its bits below the highest. These strings sort as their numbers do. */
    private static String bits(long number) {
        int width = Long.SIZE - Long.numberOfLeadingZeros(number);
        return Integer.toBinaryString((1 << WIDTH_BITS) | width).substring(1)
                + Long.toBinaryString(number).substring(1);
    }

    private static String label(Relation relation, String name, String value) {
        return Character.toString(relation.code()) + Character.toString(name.length()) + name + value;
    }
}
