package org.cloister.cli.internal.shell;

import org.jspecify.annotations.Nullable;

/** The passwords that a command may need, and where each can come from. */
public enum Secret {
    VAULT(Secret.VAULT_OPTION, "CLOISTER_PASSWORD_FILE", "the vault's password"),
    PROFILE(Secret.PROFILE_OPTION, "CLOISTER_PROFILE_PASSWORD_FILE", "this profile's password"),
    NEW(Secret.NEW_OPTION, null, "the new password"),
    BACKUP(Secret.BACKUP_OPTION, null, "the backup's password");

    static final String VAULT_OPTION = "--password-file";
    static final String PROFILE_OPTION = "--profile-password-file";
    public static final String NEW_OPTION = "--new-password-file";
    public static final String BACKUP_OPTION = "--backup-password-file";

    final String option;
    final @Nullable String variable;
    final String noun;

    Secret(String option, @Nullable String variable, String noun) {
        this.option = option;
        this.variable = variable;
        this.noun = noun;
    }
}
