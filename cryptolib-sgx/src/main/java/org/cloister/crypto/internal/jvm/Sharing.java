package org.cloister.crypto.internal.jvm;

import static org.bouncycastle.crypto.bls.BLS12_381G1.ORDER;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.internal.policy.Condition;
import org.cloister.crypto.internal.policy.Formula;
import org.cloister.crypto.internal.policy.Gate;

/** Linear secret sharing along a policy: as a sum under {@code and}, and otherwise by Shamir's polynomials. */
final class Sharing {
    /** @param use the number of earlier rows with the same label */
    record Row(int index, String label, int use) {}

    /** The shares of a solution's rows, each times its weight, add up to the secret. */
    record Pick(Row row, BigInteger weight) {}

    private sealed interface Node {}

    private record AnyOf(List<Row> rows) implements Node {}

    private record Threshold(int needed, List<Node> children) implements Node {}

    /** The solution of the child at x, counted from 1. */
    private record Branch(int x, List<Pick> picks) {}

    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Integer> uses = new HashMap<>();
    private final Node root;

    Sharing(Formula policy) {
        root = expand(policy);
    }

    /** One for each label of each condition, from left to right. */
    List<Row> rows() {
        return rows;
    }

    /** How often the commonest label stands in the rows. */
    int uses() {
        return Collections.max(uses.values());
    }

    /** The share of each row. */
    List<BigInteger> share(BigInteger secret, Coins coins) {
        List<BigInteger> shares = new ArrayList<>();
        deal(root, secret, coins, shares);
        return shares;
    }

    /** A solution with the fewest rows, or none if the labels do not meet the policy. */
    List<Pick> solve(List<String> held) {
        return solve(root, held);
    }

    private Node expand(Formula formula) {
        return switch (formula) {
            case Gate gate ->
                new Threshold(
                        gate.threshold(),
                        gate.children().stream().map(this::expand).toList());
            case Condition condition -> {
                int first = rows.size();
                for (String label : Labels.accepted(condition)) {
                    rows.add(new Row(rows.size(), label, uses.merge(label, 1, Integer::sum) - 1));
                }
                yield new AnyOf(List.copyOf(rows.subList(first, rows.size())));
            }
        };
    }

    private static void deal(Node node, BigInteger secret, Coins coins, List<BigInteger> shares) {
        switch (node) {
            case AnyOf leaves -> shares.addAll(Collections.nCopies(leaves.rows.size(), secret));
            case Threshold(int needed, List<Node> children) -> {
                List<BigInteger> drawn = new ArrayList<>();
                while (drawn.size() < needed - 1) {
                    drawn.add(coins.next());
                }
                for (int i = 0; i < children.size(); i++) {
                    BigInteger share =
                            needed == children.size() ? summand(drawn, secret, i) : evaluate(drawn, secret, i + 1);
                    deal(children.get(i), share.mod(ORDER), coins, shares);
                }
            }
        }
    }

    private static BigInteger summand(List<BigInteger> drawn, BigInteger secret, int index) {
        return index < drawn.size()
                ? drawn.get(index)
                : secret.subtract(drawn.stream().reduce(BigInteger.ZERO, BigInteger::add));
    }

    /** The first coin is the highest coefficient, and the secret the lowest. */
    private static BigInteger evaluate(List<BigInteger> drawn, BigInteger secret, int x) {
        BigInteger value = BigInteger.ZERO;
        for (BigInteger coefficient : drawn) {
            value = value.add(coefficient).multiply(BigInteger.valueOf(x));
        }
        return value.add(secret);
    }

    private static List<Pick> solve(Node node, List<String> held) {
        return switch (node) {
            case AnyOf leaves ->
                leaves.rows.stream()
                        .filter(row -> held.contains(row.label))
                        .limit(1)
                        .map(row -> new Pick(row, BigInteger.ONE))
                        .toList();
            case Threshold gate -> solveGate(gate, held);
        };
    }

    private static List<Pick> solveGate(Threshold gate, List<String> held) {
        List<Branch> met = new ArrayList<>();
        for (int i = 0; i < gate.children.size(); i++) {
            List<Pick> picks = solve(gate.children.get(i), held);
            if (!picks.isEmpty()) {
                met.add(new Branch(i + 1, picks));
            }
        }
        if (met.size() < gate.needed) {
            return List.of();
        }
        met.sort(Comparator.comparingInt(branch -> branch.picks.size()));
        List<Branch> chosen = met.subList(0, gate.needed);
        List<Pick> picks = new ArrayList<>();
        for (Branch branch : chosen) {
            BigInteger factor = gate.needed == gate.children.size() ? BigInteger.ONE : lagrangeAtZero(branch.x, chosen);
            for (Pick pick : branch.picks) {
                picks.add(new Pick(pick.row, pick.weight.multiply(factor).mod(ORDER)));
            }
        }
        return picks;
    }

    private static BigInteger lagrangeAtZero(int x, List<Branch> branches) {
        BigInteger numerator = BigInteger.ONE;
        BigInteger denominator = BigInteger.ONE;
        for (Branch other : branches) {
            if (other.x != x) {
                numerator = numerator.multiply(BigInteger.valueOf(other.x));
                denominator = denominator.multiply(BigInteger.valueOf((long) other.x - x));
            }
        }
        return numerator.multiply(denominator.modInverse(ORDER));
    }
}
