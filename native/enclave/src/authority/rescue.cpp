#include "authority/rescue.h"

#include "authority/cutter.h"
#include "authority/grants.h"
#include "authority/group.h"
#include "authority/membership.h"

namespace cloister::authority {
namespace {

bool lists(const Divergence::Positions& positions, const Identity& person) {
  return std::binary_search(positions.begin(), positions.end(), person.position);
}

// Every partition is written anew, since any of the kept ones may have been replaced on the lost branch.
std::vector<Slot> staying(const Team& team, People& people, const Revision& revision, const Group& group,
                          const Divergence& divergence) {
  const Divergence::OfGroup& changes = divergence.groups.at(group.id);
  if (changes.name || group.deleted || group.members == 0) return {};
  Sieve sieve;
  sieve.passes = [](const Slot&) { return false; };
  sieve.sift = [&](Identity member) -> std::optional<Identity> {
    if (lists(changes.doubtful, member) || lists(divergence.expelled, member)) return std::nullopt;
    return divergence.voided.count(member.position) > 0 ? people.current(member) : std::move(member);
  };
  return sift(team, revision, group.slots(team), sieve);
}

}  // namespace

State rescue(const Team& team, Epochs& epochs, const State& kept, const GrantState& lost,
             const Divergence& divergence) {
  // The generations that the lost branch drew went with its state.
  People people(team, kept.people);
  for (const auto& [position, person] : divergence.voided) people.renew(person);

  records::Trie groups(team.platform(), kept.groups);
  for (const auto& [id, changes] : divergence.groups) {
    Group group;
    std::vector<Epoch> previous;
    if (std::optional<ByteView> record = groups.find(id)) {
      group = Group::read(id, *record);
      previous.push_back(load_epoch(team, id, group.epoch));
    } else {
      require(changes.name.has_value(), Status::kInternal);
      group.id = id;
      group.name = *changes.name;
    }
    if (changes.epoch) previous.push_back(load_epoch(team, id, *changes.epoch));
    group.fixed_size = std::max(group.fixed_size, changes.fixed_size.value_or(0));
    group.deleted = group.deleted || changes.deleted;

    Revision revision{id, epochs.start(id, previous), true, target_size(group.members, group.fixed_size)};
    group.set_slots(team, revision.epoch, staying(team, people, revision, group, divergence));
    groups.put(id, group.write());
  }

  Grants grants(team, epochs.height(), kept.grants);
  grants.meet_lost(lost, divergence);
  grants.follow(people);
  return {groups.commit(), people.commit(), grants.commit()};
}

}  // namespace cloister::authority
