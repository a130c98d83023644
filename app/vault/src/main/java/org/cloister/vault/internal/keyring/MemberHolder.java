package org.cloister.vault.internal.keyring;

import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;

import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.member.Member;
import org.jspecify.annotations.Nullable;

/** A profile's devices, which reach epochs through the groups that they are in and the policies that they meet. */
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
        List<Grant> grants = new ArrayList<>();
        for (AccessList head : survey.heads()) {
            for (Grant grant : head.grants()) {
                if (memberFor(grant, teams).isPresent()) {
                    grants.add(grant);
                }
            }
        }
        grants.sort(Comparator.comparing(Grant::isByPolicy)); // A group comes first, since it lets them write too.
        List<CloisterException> refusals = new ArrayList<>();
        for (Grant grant : grants) {
            Optional<CloisterException> refusal = enter(grant, teams);
            if (refusal.isEmpty()) {
                admitting = grant;
                // Someone whom a policy lets in may yet turn out to be in a group that has not arrived.
                return Obstacles.gravest(refusals).filter(why -> grant.isByPolicy() && why.reason() != NO_ACCESS);
            }
            refusals.add(refusal.get());
        }
        survey.listObstacle().ifPresent(refusals::add);
        CloisterException refusal = Obstacles.gravest(refusals).orElseGet(() -> notShared(survey.newest()));
        return Optional.of(refusal.reason() == NO_ACCESS && !grants.isEmpty() ? shutOut(grants, teams) : refusal);
    }

    @Override
    Optional<CloisterException> restriction() {
        return admittedBy()
                .filter(Grant::isByPolicy)
                .map(
                        grant -> CloisterException.noAccess(
                                "You have access through " + grant.grantee()
                                        + ", which is for reading only. To write, you must be in a group that the vault is shared with."));
    }

    @Override
    Optional<Key> unseal(EpochRecord epoch, GrantedTeams teams) throws IOException {
        List<CloisterException> failures = new ArrayList<>();
        for (Seat seat : epoch.seats()) {
            try {
                Optional<Key> key = switch (seat) {
                    case Seat.OfGroup group ->
                        groupKeyAt(group, teams).flatMap(groupKey -> epoch.unsealAt(group, engine, groupKey));
                    case Seat.OfPolicy policy ->
                        userKeyAt(policy, teams).flatMap(userKey -> epoch.unsealAt(policy, engine, userKey));
                };
                if (key.isPresent()) {
                    return key;
                }
            } catch (CloisterException e) {
                failures.add(e);
            }
        }
        Obstacles.throwGravest(failures);
        return Optional.empty();
    }

    @Override
    Key signingKey(List<Seat> seats, GrantedTeams teams) throws IOException {
        for (Seat seat : seats) {
            Optional<Key> key = seat instanceof Seat.OfGroup group ? groupKeyAt(group, teams) : Optional.empty();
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

    private Optional<Key> groupKeyAt(Seat.OfGroup seat, GrantedTeams teams) throws IOException {
        Optional<Member> member = memberFor(seat.grant(), teams);
        if (member.isEmpty()) {
            return Optional.empty();
        }
        enter(seat.grant(), teams);
        return member.get().keyOf(seat.groupEpoch(), teams.of(seat.grant()).orElseThrow());
    }

    /** The member's key in the seat's attribute epoch, if it meets the seat's policy. */
    private Optional<AttributeKey> userKeyAt(Seat.OfPolicy seat, GrantedTeams teams) throws IOException {
        Optional<Member> member = memberFor(seat.grant(), teams);
        if (member.isEmpty()
                || enter(seat.grant(), teams)
                        .filter(refusal -> refusal.reason() == NO_ACCESS)
                        .isPresent()) {
            return Optional.empty();
        }
        Team team = teams.of(seat.grant()).orElseThrow();
        return Optional.of(member.get()
                .attributeKey(team, seat.attributeEpoch().id(), seat.policy())
                .key());
    }

    private Optional<CloisterException> enter(Grant grant, GrantedTeams teams) throws IOException {
        Optional<CloisterException> refusal = tried.get(grant.record().id());
        if (refusal == null) {
            Member member = memberFor(grant, teams).orElseThrow();
            Team team = teams.of(grant).orElseThrow();
            refusal = switch (grant.grantee()) {
                case Grantee.Members members -> enter(member, team, members);
                case Grantee.Matches matches -> new PolicyEntrance(member, team, matches.policy()).refusal();
            };
            tried.put(grant.record().id(), refusal);
        }
        return refusal;
    }

    private static Optional<CloisterException> enter(Member member, Team team, Grantee.Members members)
            throws IOException {
        try {
            member.enter(team, members.group(), members.name());
            return Optional.empty();
        } catch (CloisterException e) {
            return Optional.of(e);
        }
    }

    /** Tells of one group and one policy, of which a policy that the member has stopped meeting comes first. */
    private CloisterException shutOut(List<Grant> refusing, GrantedTeams teams) throws IOException {
        Map<Boolean, String> byKind = new LinkedHashMap<>();
        for (Grant grant : refusing) {
            if (grant.grantee() instanceof Grantee.Matches matches && byKind.isEmpty()) {
                Member member = memberFor(grant, teams).orElseThrow();
                new PolicyEntrance(member, teams.of(grant).orElseThrow(), matches.policy())
                        .loss()
                        .ifPresent(loss -> byKind.put(true, loss));
            }
        }
        for (Grant grant : refusing) {
            byKind.putIfAbsent(
                    grant.isByPolicy(), enter(grant, teams).orElseThrow().getMessage());
        }
        return CloisterException.noAccess(byKind.values().stream().distinct().collect(Collectors.joining(" ")));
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
        String grantees =
                list.grants().stream().map(grant -> grant.grantee().toString()).collect(Collectors.joining(", "));
        String cause = grantees.isEmpty()
                ? "This vault is not shared with any group, as of "
                        + LocalDate.ofInstant(list.time(), ZoneId.systemDefault()) + ". Ask its owner to share it"
                : "This vault is shared with " + grantees
                        + ", and this profile is not a member. Join that team and ask to be added";
        return CloisterException.noAccess(cause + ", or open it with its password (--password-file or --owner).");
    }
}
