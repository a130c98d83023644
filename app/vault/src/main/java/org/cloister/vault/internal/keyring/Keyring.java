package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.cryptor.Epoch;
import org.cloister.crypto.internal.cryptor.Epochs;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.vault.internal.password.SecretBytes;

/**
 * An unlocked keyring: the one place that decides which key contents are sealed under, and when to make a new one.
 *
 * <p>It guarantees R12. Before every write it looks for news in the keyring and in the teams' logs, and it gives out
 * only a fresh epoch. It cannot know of a removal that storage withholds.
 */
public final class Keyring implements Epochs, AutoCloseable {
    public static final int NAME_KEY_BYTES = 64;

    /** A vault that the caller has reason to trust, its keyring in storage, and the profile's copy of its lists. */
    public record Place(VaultKey vault, KeyringFolder storage, KeyringFolder seen) {}

    private final Engine engine;
    private final Place place;
    private final Holder holder;
    private final GrantedTeams teams;
    private final OpenEpochs epochs;
    private final Optional<Era> era;
    private Survey survey;
    private boolean isClosed;
    private Optional<CloisterException> refusal = Optional.empty();
    /** Empty until the present survey has been found fit for writing. */
    private Optional<Epoch> writable = Optional.empty();

    private Keyring(Engine engine, Place place, Holder holder, TeamDirectory directory) throws IOException {
        this.engine = engine;
        this.place = place;
        this.holder = holder;
        this.teams = new GrantedTeams(directory);
        this.epochs = new OpenEpochs(engine);
        this.survey = new Survey(place, teams, Map.of());
        this.era = Era.newestOf(survey.heads());
    }

    /** Opens what the holder can, and writes nothing to storage. The holder stays the caller's, and must outlive this. */
    public static Keyring unlock(Engine engine, Place place, Holder holder, TeamDirectory directory)
            throws IOException {
        Keyring keyring = new Keyring(engine, place, holder, directory);
        try {
            keyring.openEpochs();
            keyring.requireAccess();
            return keyring;
        } catch (IOException | RuntimeException e) {
            keyring.close();
            throw e;
        }
    }

    public synchronized AccessList list() {
        return survey.newest();
    }

    /** That of a vault that was protected when this was unlocked. Nothing is written once the lists name another. */
    public Optional<Era> era() {
        return era;
    }

    /** It stays this keyring's. */
    public synchronized SecretBytes nameKey() {
        return epochs.nameKey().orElseThrow();
    }

    /** Why nothing could be written when storage was last read. */
    public synchronized Optional<CloisterException> obstacle() {
        return survey.retirement().or(this::changeOfEra).or(() -> refusal).or(survey::obstacle);
    }

    /**
     * Why the holder may only read, which unlike an {@link #obstacle} neither passes by itself nor ends their access.
     */
    public synchronized Optional<CloisterException> restriction() {
        return holder.restriction();
    }

    /** Looks for news, writing nothing to storage, and gives the {@link #obstacle} as it now is. */
    public synchronized Optional<CloisterException> poll() throws IOException {
        if (isClosed || survey.isOutdated() || obstacle().isPresent()) {
            refresh();
        }
        return obstacle();
    }

    @Override
    public synchronized Epoch forWriting() throws IOException {
        poll();
        if (writable.isEmpty()) {
            writable = Optional.of(prepareToWrite());
        }
        return writable.get();
    }

    @Override
    public synchronized boolean isFresh(Epoch epoch) throws IOException {
        return forWriting().equals(epoch) || survey.isFreshButForEras(epoch.id());
    }

    @Override
    public synchronized List<Epoch> withHint(int hint) throws IOException {
        if (epochs.withHint(hint).isEmpty()
                && (survey.isOutdated() || !claimsTo(hint).isEmpty())) {
            refresh();
        }
        return epochs.withHint(hint);
    }

    @Override
    public synchronized List<Epoch> all() {
        return epochs.all();
    }

    @Override
    public synchronized CloisterException whyNot(int hint) {
        return whyNot(claimsTo(hint));
    }

    @Override
    public synchronized boolean allowsLegacyFiles() {
        return survey.newest().settings().allowsLegacyFiles();
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        epochs.close();
    }

    /** Writes every open epoch and then every list into another folder, from memory. */
    public synchronized void copyTo(KeyringFolder folder) throws IOException {
        for (EpochRecord epoch : epochs.records()) {
            folder.epochs().write(epoch.bytes());
        }
        for (AccessList list : survey.history().lists().values()) {
            folder.lists().write(list.record().bytes());
        }
    }

    public Place place() {
        return place;
    }

    /** What storage holds now. */
    synchronized Survey resurvey() throws IOException {
        refresh();
        return survey;
    }

    private Optional<CloisterException> changeOfEra() {
        return Era.newestOf(survey.heads()).equals(era)
                ? Optional.empty()
                : Optional.of(CloisterException.noAccess("This vault's owner has protected it, or reset its protection,"
                        + " since it was unlocked. Unlock it again."));
    }

    private void refresh() throws IOException {
        if (isClosed) {
            throw new IllegalStateException("a keyring that is locked opens no key again");
        }
        writable = Optional.empty();
        // Should the reading fail half-way, this stays, and the next write reads again.
        refusal = Optional.of(CloisterException.syncing("The vault's keys could not be read. Try again."));
        teams.refresh();
        survey = new Survey(place, teams, survey.valid());
        openEpochs();
    }

    private void openEpochs() throws IOException {
        Optional<CloisterException> outcome = holder.follow(survey, teams);
        epochs.openAll(survey.valid(), epoch -> holder.unseal(epoch, teams));
        refusal = outcome;
    }

    private void requireAccess() throws CloisterException {
        if (refusal.isPresent() && refusal.get().reason() == CloisterException.Reason.NO_ACCESS) {
            throw refusal.get();
        }
        if (epochs.all().isEmpty()) {
            throw whyNot(claims().filter(id -> !survey.isForged(id)).toList());
        }
    }

    private Epoch prepareToWrite() throws IOException {
        while (true) {
            Obstacles.throwGravest(obstacle().or(this::restriction).stream().toList());
            Rotation rotation = new Rotation(survey, epochs);
            Optional<Epoch> settled = rotation.settled();
            if (settled.isPresent()) {
                return settled.get();
            }
            SignedRecord made = rotation.nextEpoch(engine, holder.signingKey(survey.seats(), teams));
            place.storage().epochs().write(made.bytes());
            refresh();
            if (epochs.all().stream().noneMatch(epoch -> epoch.id().equals(made.id()))) {
                throw whyNot(List.of(made.id()));
            }
        }
    }

    /** The epoch files in storage, good or not. */
    private Stream<Id> claims() {
        return Stream.concat(survey.valid().keySet().stream(), survey.unusable().keySet().stream());
    }

    private List<Id> claimsTo(int hint) {
        return claims().filter(id -> Epoch.hintOf(id) == hint).toList();
    }

    private CloisterException whyNot(List<Id> unopened) {
        List<CloisterException> causes = new ArrayList<>();
        for (Id id : unopened) {
            Optional.ofNullable(survey.unusable().get(id)).ifPresent(causes::add);
            epochs.failureOf(id).ifPresent(causes::add);
        }
        return Obstacles.gravest(causes)
                .or(() -> refusal)
                .orElseGet(() -> CloisterException.syncing("A key of this vault has not arrived. Let the vault's folder"
                        + " and the team's finish syncing. If they have, ask the vault's owner to write to it once,"
                        + " which passes on every key."));
    }
}
