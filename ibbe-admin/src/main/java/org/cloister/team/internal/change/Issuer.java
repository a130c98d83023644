package org.cloister.team.internal.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;

/** Puts approved steps into one log entry. They are rehearsed first, so that one that the enclave refuses stops no other. */
final class Issuer {
    private final Proposer proposer;
    private final Publication publication;

    Issuer(Proposer proposer, Publication publication) {
        this.proposer = proposer;
        this.publication = publication;
    }

    /**
     * Applies the good steps and then the administrator's own changes. With none of either, it writes nothing.
     *
     * @return the steps, with an obstacle on each that the enclave refused
     */
    List<Step> apply(List<Step> steps, List<Change> own) throws IOException {
        List<Step> accepted = new ArrayList<>();
        List<Step> stopped =
                new ArrayList<>(steps.stream().filter(step -> !step.isGood()).toList());
        sift(steps.stream().filter(Step::isGood).toList(), accepted, stopped);
        if (!accepted.isEmpty() || !own.isEmpty()) {
            proposer.apply(stage(accepted, own, publication), approvalsOf(accepted), publication);
        }
        return Stream.concat(accepted.stream(), stopped.stream()).toList();
    }

    /** Halves the candidates until each that fails after the accepted ones stands alone. */
    private void sift(List<Step> candidates, List<Step> accepted, List<Step> stopped) throws IOException {
        if (candidates.isEmpty()) {
            return;
        }
        List<Step> trial = Stream.concat(accepted.stream(), candidates.stream()).toList();
        Scratch scratch = new Scratch(id -> publication.load(id.bytes()));
        try {
            proposer.propose(publication, stage(trial, List.of(), scratch), approvalsOf(trial), scratch);
            accepted.addAll(candidates);
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.INVALID_INPUT
                    && e.reason() != CloisterException.Reason.NO_ACCESS) {
                throw e;
            } else if (candidates.size() == 1) {
                stopped.add(candidates.getFirst().stoppedBy(e.getMessage()));
            } else {
                int half = candidates.size() / 2;
                sift(candidates.subList(0, half), accepted, stopped);
                sift(candidates.subList(half, candidates.size()), accepted, stopped);
            }
        }
    }

    /** Stores the steps' rosters, and returns all the changes. */
    private static List<byte[]> stage(List<Step> steps, List<Change> own, Authority.Storage storage)
            throws IOException {
        for (Step step : steps) {
            step.rosters().copyTo(storage);
        }
        return Stream.concat(steps.stream().map(Step::change), own.stream())
                .map(Change::bytes)
                .toList();
    }

    private static List<byte[]> approvalsOf(List<Step> steps) {
        return Docket.approvalsOf(steps).stream()
                .map(approval -> approval.record().bytes())
                .toList();
    }
}
