package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.KnownTeam;
import org.cloister.team.internal.Member;
import org.cloister.team.internal.Team;
import org.jspecify.annotations.Nullable;

/** A profile's devices, which reach epochs through the groups that they are in. */
public final class MemberHolder extends Holder {
    /** Unlocks the profile's device in a team, if it has one there. */
    public interface Devices {
        Optional<Member> unlock(KnownTeam team) throws IOException;
    }

    private final Engine engine;
    private final Devices devices;
    private final Map<Id, Member> members = new HashMap<>();
    /** For each grant that was tried since the last survey: why it did not let this member in, if it did not. */
    private final Map<Id, Optional<CloisterException>> tried = new HashMap<>();

    private @Nullable Grant admitting;

    public MemberHolder(Engine engine, Devices devices) {
        this.engine = engine;
        this.devices = devices;
    }

    /** The grant that let this member in. Empty if they read only by a key that the profile kept. */
    public Optional<Grant> admittedBy() {
        return Optional.ofNullable(admitting);
    }

    @Override
    Optional<CloisterException> follow(Survey survey, GrantedTeams teams) throws IOException {
        tried.clear();
        admitting = null;
        List<CloisterException> refusals = new ArrayList<>();
        for (AccessList head : survey.heads()) {
            for (Grant grant : head.grants()) {
                if (memberFor(grant, teams).isPresent()) {
                    Optional<CloisterException> refusal = enter(grant, teams);
                    if (refusal.isEmpty()) {
                        admitting = grant;
                        return refusal;
                    }
                    refusals.add(refusal.get());
                }
            }
        }
        survey.listObstacle().ifPresent(refusals::add);
        return Obstacles.gravest(refusals).or(() -> Optional.of(notShared(survey.newest())));
    }

    @Override
    Optional<Key> unseal(EpochRecord epoch, GrantedTeams teams) throws IOException {
        for (Seat seat : epoch.seats()) {
            Optional<Key> key = groupKeyAt(seat, teams).flatMap(groupKey -> epoch.unsealAt(seat, engine, groupKey));
            if (key.isPresent()) {
                return key;
            }
        }
        return Optional.empty();
    }

    @Override
    Key signingKey(List<Seat> seats, GrantedTeams teams) throws IOException {
        for (Seat seat : seats) {
            Optional<Key> key = groupKeyAt(seat, teams);
            if (key.isPresent()) {
                return key.get();
            }
        }
        throw CloisterException.noAccess("You are in none of this vault's groups. Ask its owner for access.");
    }

    @Override
    public void close() {
        members.values().forEach(Member::close);
    }

    private Optional<Key> groupKeyAt(Seat seat, GrantedTeams teams) throws IOException {
        Optional<Member> member = memberFor(seat.grant(), teams);
        if (member.isEmpty()) {
            return Optional.empty();
        }
        enter(seat.grant(), teams);
        return member.get().keyOf(seat.groupEpoch(), teams.of(seat.grant()).orElseThrow());
    }

    private Optional<CloisterException> enter(Grant grant, GrantedTeams teams) throws IOException {
        Optional<CloisterException> refusal = tried.get(grant.record().id());
        if (refusal == null) {
            try {
                memberFor(grant, teams)
                        .orElseThrow()
                        .enter(teams.of(grant).orElseThrow(), grant.group(), grant.groupName());
                refusal = Optional.empty();
            } catch (CloisterException e) {
                refusal = Optional.of(e);
            }
            tried.put(grant.record().id(), refusal);
        }
        return refusal;
    }

    private Optional<Member> memberFor(Grant grant, GrantedTeams teams) throws IOException {
        Optional<KnownTeam> known = teams.of(grant).map(Team::known);
        if (known.isPresent() && !members.containsKey(known.get().id())) {
            devices.unlock(known.get())
                    .ifPresent(member -> members.put(known.get().id(), member));
        }
        return known.map(team -> members.get(team.id()));
    }

    private static CloisterException notShared(AccessList list) {
        String groups = list.grants().stream().map(Grant::groupName).collect(Collectors.joining(", "));
        String cause = groups.isEmpty()
                ? "This vault is not shared with any group, as of "
                        + LocalDate.ofInstant(list.time(), ZoneId.systemDefault()) + ". Ask its owner to share it"
                : "This vault is shared with " + groups
                        + ", and this profile is not a member. Join that team and ask to be added";
        return CloisterException.noAccess(cause + ", or open it with its password (--password-file or --owner).");
    }
}
