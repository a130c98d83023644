package org.cloister.team.internal.model;

import java.util.Arrays;
import java.util.Optional;

/** Intel's verdict on a platform's microcode, firmware and settings. Its text is Intel's own name for it. */
public enum TcbStatus {
    UP_TO_DATE("UpToDate"),
    SW_HARDENING_NEEDED("SWHardeningNeeded"),
    CONFIGURATION_NEEDED("ConfigurationNeeded"),
    CONFIGURATION_AND_SW_HARDENING_NEEDED("ConfigurationAndSWHardeningNeeded"),
    OUT_OF_DATE("OutOfDate"),
    OUT_OF_DATE_CONFIGURATION_NEEDED("OutOfDateConfigurationNeeded"),
    /** No verified quote has it. */
    REVOKED("Revoked");

    private final String text;

    TcbStatus(String text) {
        this.text = text;
    }

    public static Optional<TcbStatus> named(String text) {
        return Arrays.stream(values())
                .filter(status -> status.text.equalsIgnoreCase(text))
                .findFirst();
    }

    /** A platform is no better than the enclave that quotes for it. */
    public TcbStatus withQuoter(TcbStatus quoter) {
        if (quoter == UP_TO_DATE) {
            return this;
        }
        return switch (quoter == REVOKED ? REVOKED : this) {
            case UP_TO_DATE, SW_HARDENING_NEEDED, OUT_OF_DATE -> OUT_OF_DATE;
            case CONFIGURATION_NEEDED, CONFIGURATION_AND_SW_HARDENING_NEEDED, OUT_OF_DATE_CONFIGURATION_NEEDED ->
                OUT_OF_DATE_CONFIGURATION_NEEDED;
            case REVOKED -> REVOKED;
        };
    }

    @Override
    public String toString() {
        return text;
    }
}
