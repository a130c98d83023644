package org.cloister.cli.internal.machines;

import org.cloister.crypto.CloisterException;
import org.cloister.server.internal.monitor.MonitorLink;
import org.cloister.team.internal.model.Code;
import picocli.CommandLine.Option;

/** Which monitor to ask, and which team it must serve. */
final class LinkOptions {
    @Option(names = "--monitor", required = true, paramLabel = "URL", description = "As `monitor serve` shows it.")
    String url;

    @Option(names = "--team-code", required = true, paramLabel = "CODE", description = "From someone you trust.")
    Code code;

    MonitorLink link() throws CloisterException {
        return MonitorLink.to(url, code);
    }
}
