package org.cloister.vault.internal.usecase;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.history.Tenures;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.HoldingPeriod;
import org.cloister.team.internal.model.Tenure;
import org.cloister.vault.internal.keyring.Grant;
import org.cloister.vault.internal.keyring.Grantee;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.ShareSpan;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.profile.KnownTeams;
import org.jspecify.annotations.Nullable;

/** Works out one vault's {@link Access}. It needs no key, and no state that a team has since left behind. */
final class AccessReview {
    /** A time that is not empty. */
    private record Span(Instant since, @Nullable Instant until) {
        Optional<Span> within(Instant from, @Nullable Instant to) {
            Instant start = from.isAfter(since) ? from : since;
            Instant end = until == null || (to != null && to.isBefore(until)) ? to : until;
            return end != null && end.isBefore(start) ? Optional.empty() : Optional.of(new Span(start, end));
        }
    }

    private final KnownTeams teams;
    private final @Nullable Period period;
    private final Map<Id, Tenures> logs = new HashMap<>();

    private AccessReview(KnownTeams teams, @Nullable Period period) {
        this.teams = teams;
        this.period = period;
    }

    static Access of(Workspace workspace, Path folder, @Nullable Path teamFolder, @Nullable Period period)
            throws IOException {
        if (period != null && period.from().isAfter(workspace.clock().instant())) {
            throw CloisterException.invalidInput(
                    "That date has not come yet. Leave it out to see who can read the vault now.");
        }
        VaultPlace place = new VaultPlace(workspace, folder);
        VaultMode mode = place.mode();
        List<VaultKey> present = mode == VaultMode.V1
                ? List.of()
                : place.candidates().stream().map(list -> list.vault()).toList();
        AccessReview review = new AccessReview(new KnownTeams(workspace.profile(), teamFolder), period);
        List<Access.Way> ways = new ArrayList<>();
        for (ShareSpan share : ShareSpan.allIn(KeyringFolder.ofVault(folder), workspace.profile()::seenOf, present)) {
            if (review.isAsked(new Span(share.since(), share.until()))) {
                ways.add(review.wayOf(share));
            }
        }
        return new Access(mode, period, List.copyOf(ways));
    }

    private Access.Way wayOf(ShareSpan span) throws IOException {
        Grant grant = span.grant();
        VaultInfo.Share share = VaultInfo.Share.of(grant);
        Optional<KnownTeam> known = teams.find(grant.team());
        String name = known.map(KnownTeam::name).orElse(null);
        try {
            KnownTeam team = known.orElseThrow(() -> CloisterException.noAccess("The share with " + grant.grantee()
                    + " is in a team that this profile does not know. Join that team to see its members."));
            return new Access.Way(share, name, span.until(), readersOf(span, team), null);
        } catch (CloisterException e) {
            return new Access.Way(share, name, span.until(), List.of(), e);
        }
    }

    private List<Access.Reader> readersOf(ShareSpan share, KnownTeam team) throws IOException {
        Tenures log = logOf(team);
        List<Tenure> tenures = switch (share.grant().grantee()) {
            case Grantee.Members members -> log.inGroup(members.group());
            case Grantee.Matches matches -> meeting(matches.policy(), new GrantHistory(Team.read(team)).periods());
        };
        Map<Address, List<Tenure>> devices = log.withDevice().stream().collect(groupingBy(Tenure::address));
        List<Access.Reader> readers = new ArrayList<>();
        for (Tenure tenure : tenures) {
            Optional<Span> both = new Span(share.since(), share.until())
                    .within(tenure.since(), tenure.until())
                    .filter(this::isAsked);
            both.ifPresent(span -> readers.add(new Access.Reader(
                    tenure.address(),
                    span.since(),
                    span.until(),
                    devices.getOrDefault(tenure.address(), List.of()).stream()
                            .flatMap(device -> span.within(device.since(), device.until()).stream())
                            .anyMatch(this::isAsked))));
        }
        readers.sort(Comparator.comparing(Access.Reader::address).thenComparing(Access.Reader::since));
        return readers;
    }

    /** A change of someone's attributes does not break their tenure, as long as they go on meeting the policy. */
    private static List<Tenure> meeting(Policy policy, List<HoldingPeriod> periods) {
        List<Tenure> tenures = new ArrayList<>();
        for (HoldingPeriod next : periods.stream()
                .filter(period -> period.holding().opens(policy))
                .sorted(Comparator.comparing(HoldingPeriod::address).thenComparing(HoldingPeriod::since))
                .toList()) {
            Tenure tenure = new Tenure(next.address(), next.since(), next.until());
            if (!tenures.isEmpty() && tenures.getLast().address().equals(next.address())) {
                Instant end = tenures.getLast().until();
                if (end == null || !end.isBefore(next.since())) {
                    tenure = new Tenure(next.address(), tenures.removeLast().since(), later(end, next.until()));
                }
            }
            tenures.add(tenure);
        }
        return tenures;
    }

    private static @Nullable Instant later(@Nullable Instant one, @Nullable Instant other) {
        return one == null || other == null ? null : one.isAfter(other) ? one : other;
    }

    private Tenures logOf(KnownTeam known) throws IOException {
        Tenures log = logs.get(known.id());
        if (log == null) {
            log = new Tenures(Team.read(known));
            logs.put(known.id(), log);
        }
        return log;
    }

    private boolean isAsked(Span span) {
        return period == null ? span.until() == null : period.meets(span.since(), span.until());
    }
}
