package org.cloister.cli;

import java.io.IOException;
import java.util.List;
import org.cloister.team.PendingRequest;
import picocli.CommandLine.Command;

@Command(description = "List the devices that wait for approval.", footer = "  cloister team requests")
final class TeamRequestsCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        List<PendingRequest> requests = session.team().requests();
        return new Report(requests.stream()
                        .map(request ->
                                new Json().with("address", request.address()).with("time", request.time()))
                        .toList())
                .table(requests.stream()
                        .map(request -> List.of(request.address().text(), Text.time(request.time())))
                        .toList())
                .note(
                        requests.isEmpty()
                                ? "Nobody is waiting for approval."
                                : "Anyone can leave a request in any name, so get each code from the person. Then: cloister team approve EMAIL --code CODE");
    }
}
