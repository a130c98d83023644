package org.cloister.team.internal.model.machine;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException;

/** One or more of a TPM's 24 platform configuration registers (PCRs): bit i of the mask stands for PCR i. */
public record Selection(int mask) {
    private static final int REGISTERS = 24;

    public Selection {
        if (!isMask(mask)) {
            throw new IllegalArgumentException("not a selection of PCRs");
        }
    }

    public static boolean isMask(int mask) {
        return mask > 0 && mask < 1 << REGISTERS;
    }

    /** Reads numbers that commas separate. */
    public static Selection parse(String typed) throws CloisterException {
        int mask = 0;
        for (String index : typed.split(",", -1)) {
            mask |= 1 << parseIndex(index);
        }
        return new Selection(mask);
    }

    static int parseIndex(String typed) throws CloisterException {
        if (!typed.strip().matches("1?[0-9]|2[0-3]")) {
            throw CloisterException.invalidInput("'" + typed + "' is not a PCR. They are numbered from 0 to 23.");
        }
        return Integer.parseInt(typed.strip());
    }

    public Selection union(Selection other) {
        return new Selection(mask | other.mask);
    }

    /** In ascending order. */
    IntStream indices() {
        return IntStream.range(0, REGISTERS).filter(index -> (mask >> index & 1) != 0);
    }

    @Override
    public String toString() {
        return indices().mapToObj(Integer::toString).collect(joining(","));
    }
}
