package org.cloister.cli.internal.mounts;

import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.usecase.mount.Mount;

/** What {@code mount} reports, from whichever process runs the mount. The address may hold credentials. */
record Mounted(String address, boolean readOnly, long pid) {
    static Mounted of(Mount mount) {
        MountStatus status = mount.status();
        return new Mounted(mount.address(), status.readOnlyBecause() != null, status.pid());
    }
}
