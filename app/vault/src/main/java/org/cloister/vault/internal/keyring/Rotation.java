package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;

/**
 * Whether a writer needs a new epoch, and what goes into it. Several fresh epochs are left as they are: if writers
 * merged them for merging's sake, those who work at the same time would never stop.
 */
final class Rotation {
    private final Survey survey;
    private final OpenEpochs epochs;
    private final List<Epoch> possibleParents = new ArrayList<>();
    private final List<Epoch> fresh = new ArrayList<>();
    private final List<Id> stale = new ArrayList<>();

    /** The survey has no obstacle. */
    Rotation(Survey survey, OpenEpochs epochs) throws IOException {
        this.survey = survey;
        this.epochs = epochs;
        for (Epoch epoch : epochs.all()) {
            EpochRecord record = survey.valid().get(epoch.id());
            if (record != null && survey.mayBeParent(record)) {
                possibleParents.add(epoch);
                if (survey.isFresh(epoch.id())) {
                    fresh.add(epoch);
                } else {
                    stale.add(epoch.id());
                }
            }
        }
    }

    /**
     * The epoch to write under, unless a new one is due: because none is fresh, or because a stale one has not been
     * passed on. Newly granted readers cannot open that by itself, and nor can a reader for whom a forger sealed
     * rubbish.
     */
    Optional<Epoch> settled() {
        return ancestorsOf(fresh).containsAll(stale) ? fresh.stream().findFirst() : Optional.empty();
    }

    SignedRecord nextEpoch(Engine engine, Key signer) throws IOException {
        Set<Id> reached = ancestorsOf(possibleParents);
        List<Epoch> heads = possibleParents.stream()
                .filter(epoch -> !reached.contains(epoch.id()))
                .limit(EpochRecord.MAX_PARENTS)
                .toList();
        for (Epoch head : heads) {
            survey.requireProofOfParent(head.id());
        }
        return EpochRecord.make(engine, signer, epochs.nameKey().orElseThrow(), survey.newest(), survey.seats(), heads);
    }

    private Set<Id> ancestorsOf(List<Epoch> descendants) {
        return epochs.ancestorsOf(descendants, survey.valid().keySet());
    }
}
