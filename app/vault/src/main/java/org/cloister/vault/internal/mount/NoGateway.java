package org.cloister.vault.internal.mount;

import java.nio.file.Path;
import java.util.List;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** A vault that no other program can reach. */
public record NoGateway(VaultFileSystem files) implements Gateway {
    @Override
    public String place() {
        return "the Cloister window";
    }

    @Override
    public String address() {
        return place();
    }

    @Override
    public List<String> openFiles() {
        return files.openFiles().stream().map(Path::toString).toList();
    }

    @Override
    public boolean isGone() {
        return false;
    }

    @Override
    public boolean stopIfUnused() {
        return openFiles().isEmpty();
    }

    @Override
    public void stop() {}
}
