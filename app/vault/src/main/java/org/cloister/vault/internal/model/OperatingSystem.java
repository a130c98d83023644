package org.cloister.vault.internal.model;

/** The kinds of system that Cloister tells apart. What depends on a disk is asked of its paths instead. */
public enum OperatingSystem {
    LINUX,
    MACOS,
    WINDOWS,
    OTHER_UNIX;

    public static OperatingSystem current() {
        String name = System.getProperty("os.name");
        if (name.startsWith("Windows")) {
            return WINDOWS;
        } else if (name.startsWith("Mac")) {
            return MACOS;
        }
        return name.equals("Linux") ? LINUX : OTHER_UNIX;
    }
}
