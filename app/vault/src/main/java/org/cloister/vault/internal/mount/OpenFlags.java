package org.cloister.vault.internal.mount;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.Set;
import org.cryptomator.jfuse.api.FileInfo;

/**
 * A request to open a file that exists, in options that a Java channel takes. Where a channel cannot append, the offsets
 * that the kernel gives do it.
 */
record OpenFlags(FileInfo request) implements FileInfo {
    @Override
    public Set<StandardOpenOption> getOpenFlags() {
        Set<StandardOpenOption> options = EnumSet.copyOf(request.getOpenFlags());
        options.removeAll(Set.of(CREATE, CREATE_NEW));
        if (options.contains(READ) || options.contains(TRUNCATE_EXISTING)) {
            options.remove(APPEND);
        }
        return options;
    }

    @Override
    public long getFh() {
        return request.getFh();
    }

    @Override
    public void setFh(long handle) {
        request.setFh(handle);
    }

    @Override
    public int getFlags() {
        return request.getFlags();
    }

    @Override
    public long getLockOwner() {
        return request.getLockOwner();
    }
}
