package org.cloister.cli.internal.mounts;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.cloister.crypto.EngineKind;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.jspecify.annotations.Nullable;

/** All that a {@link MountProcess} needs besides passwords. Paths arrive absolute. */
record MountRequest(
        Path home,
        @Nullable EngineKind engine,
        Path vault,
        @Nullable Path team,
        boolean asOwner,
        MountOptions options) {
    void send(Relay relay) throws IOException {
        relay.send(
                home.toAbsolutePath(),
                engine == null ? "" : engine.name(),
                vault.toAbsolutePath(),
                team == null ? "" : team.toAbsolutePath(),
                asOwner);
        switch (options.target()) {
            case MountOptions.Folder(Path folder) -> relay.send(true, folder.toAbsolutePath());
            case MountOptions.WebDav(int port) -> relay.send(false, port);
            case MountOptions.Nowhere _ -> throw new IllegalStateException("only the window mounts nowhere");
        }
        relay.send(options.readOnly(), Objects.toString(options.idle(), ""));
    }

    static MountRequest receive(Relay relay) throws IOException {
        return new MountRequest(
                Path.of(relay.text()),
                optional(relay, EngineKind::valueOf),
                Path.of(relay.text()),
                optional(relay, Path::of),
                Boolean.parseBoolean(relay.text()),
                new MountOptions(
                        Boolean.parseBoolean(relay.text())
                                ? new MountOptions.Folder(Path.of(relay.text()))
                                : new MountOptions.WebDav(Integer.parseInt(relay.text())),
                        Boolean.parseBoolean(relay.text()),
                        optional(relay, Duration::parse)));
    }

    private static <T> @Nullable T optional(Relay relay, Function<String, T> parser) throws IOException {
        String text = relay.text();
        return text.isEmpty() ? null : parser.apply(text);
    }
}
