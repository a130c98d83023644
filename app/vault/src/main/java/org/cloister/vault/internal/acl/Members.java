package org.cloister.vault.internal.acl;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.jspecify.annotations.Nullable;

/**
 * Who is in which of a team's groups. It fails closed: while the team's log is forked, behind or out of reach, every
 * question is refused. No answer takes longer with more groups in the team, except the first about a name.
 */
public final class Members {
    private static final int CACHED = 100_000;

    /** A manifest is named by the hash of its members, so an answer about one never goes out of date. */
    private record Question(Id manifest, Address person) {}

    private final KnownTeam known;
    private final Cache<Question, Boolean> answers =
            CacheBuilder.newBuilder().maximumSize(CACHED).build();
    private final Cache<String, Id> named =
            CacheBuilder.newBuilder().maximumSize(CACHED).build();
    private @Nullable Team team;

    public Members(KnownTeam known) {
        this.known = known;
    }

    /** Looks for news, which costs one {@code stat} when there is none. Call it at the start of each request. */
    public synchronized void refresh() throws IOException {
        if (team != null && (team.obstacle().isPresent() || team.isOutdated())) {
            team = null;
        }
        state();
    }

    synchronized boolean isIn(Id groupId, Address person) throws IOException {
        Optional<Group> group = live(groupId);
        if (group.isEmpty()) {
            return false;
        }
        Question question = new Question(group.get().manifest(), person);
        Boolean answer = answers.getIfPresent(question);
        if (answer == null) {
            answer = !state().membersAmong(group.get(), List.of(person)).isEmpty();
            answers.put(question, answer);
        }
        return answer;
    }

    public synchronized Id idOf(String name) throws IOException {
        Id id = named.getIfPresent(name);
        if (id == null
                || live(id).filter(group -> Names.areAlike(group.name(), name)).isEmpty()) {
            id = state().groupNamed(name).id();
            named.put(name, id);
        }
        return id;
    }

    /** Empty for a group that was deleted. One of another team goes by its id. */
    public synchronized Optional<String> nameOf(Id id) throws IOException {
        Optional<Group> group = state().group(id);
        return group.isEmpty()
                ? Optional.of("(group " + id.toString().substring(0, 8) + " of another team)")
                : live(id).map(Group::name);
    }

    private Optional<Group> live(Id id) throws IOException {
        return state().group(id).filter(group -> !group.deleted());
    }

    private TeamState state() throws IOException {
        if (team == null) {
            team = Team.read(known);
        }
        return team.current();
    }
}
