#include "authority/merge.h"

#include "authority/cutter.h"
#include "authority/grants.h"
#include "authority/group.h"
#include "authority/membership.h"
#include "authority/person.h"

namespace cloister::authority {
namespace {

using records::Trie;

template <typename Range, typename Predicate>
bool all(const Range& range, Predicate predicate) {
  return std::all_of(range.begin(), range.end(), predicate);
}

// Every device of a generation holds its user key. So where two branches have each drawn one,
// neither may stand: each reset was meant to void the devices that the other branch enrolled.
Bytes merge_person(const Team& team, const Trie::Versions& records) {
  std::vector<Person> versions;
  for (const auto& record : records) {
    if (record) versions.push_back(Person::read(*record));
  }
  auto newest = std::find_if(versions.begin(), versions.end(), [&](const Person& candidate) {
    return all(versions, [&](const Person& other) { return candidate.covers(other); });
  });
  if (newest == versions.end()) return Person::succeeding(versions, team.platform().random<Generation>()).write();

  Person merged{newest->identity, {}, newest->voided};
  for (ByteView device : newest->devices) {
    auto has_device = [&](const Person& version) {
      auto is_same = [&](ByteView other) {
        return equal(other.first(sizeof(keys::PublicKeys)), device.first(sizeof(keys::PublicKeys)));
      };
      return version.identity == merged.identity &&
             std::any_of(version.devices.begin(), version.devices.end(), is_same);
    };
    if (versions.size() == records.size() && all(versions, has_device)) merged.devices.push_back(device);
  }
  return merged.write();
}

// One parent's members of a group. Asked in ascending order, it reads each partition at most once.
class Members {
 public:
  Members(const Team& team, const Group& group) : team_(team), slots_(group.slots(team)) {
    for (const Slot& slot : slots_) partitions_.push_back(slot.partition);
    std::sort(partitions_.begin(), partitions_.end());
  }

  bool has_partition(const Id& id) const { return std::binary_search(partitions_.begin(), partitions_.end(), id); }

  // The member with this address, in whichever generation, or null.
  const Identity* find(const Identity& wanted) {
    size_t passed = passed_;
    while (passed_ < slots_.size() && slots_[passed_].start <= wanted.prefix()) passed_++;
    if (passed_ != passed) members_ = read_partition(team_, slots_[passed_ - 1]);
    auto found = std::lower_bound(members_.begin(), members_.end(), wanted, precedes);
    return found != members_.end() && found->position == wanted.position ? &*found : nullptr;
  }

 private:
  const Team& team_;
  std::vector<Slot> slots_;
  std::vector<Id> partitions_;
  size_t passed_ = 0;
  Identities members_;
};

// A partition that every parent has holds only current identities of people who stay. Any other is
// written anew, so that a rotation on either side also stands.
std::vector<Slot> common_slots(const Team& team, People& people, const Revision& revision,
                               const std::vector<Group>& versions) {
  std::vector<Members> others;
  for (size_t i = 1; i < versions.size(); i++) others.emplace_back(team, versions[i]);
  Sieve sieve;
  sieve.passes = [&](const Slot& slot) {
    return all(others, [&](const Members& other) { return other.has_partition(slot.partition); });
  };
  sieve.sift = [&](Identity member) -> std::optional<Identity> {
    bool was_reset = false;
    for (Members& other : others) {
      const Identity* theirs = other.find(member);
      if (theirs == nullptr) return std::nullopt;
      was_reset = was_reset || theirs->encoded != member.encoded;
    }
    return was_reset ? people.current(member) : std::move(member);
  };
  return sift(team, revision, versions.front().slots(team), sieve);
}

// A group that some parent lacks keeps its id and its past keys, for the vaults that are shared
// with it, but none of its members.
Bytes merge_group(const Team& team, People& people, Epochs& epochs, const Id& id, const Trie::Versions& records) {
  std::vector<Group> versions;
  for (const auto& record : records) {
    if (record) versions.push_back(Group::read(id, *record));
  }
  Group merged = versions.front();
  uint32_t at_most = versions.size() == records.size() ? merged.members : 0;
  std::vector<Epoch> previous;
  for (const Group& version : versions) {
    at_most = std::min(at_most, version.members);
    merged.fixed_size = std::max(merged.fixed_size, version.fixed_size);
    merged.deleted = merged.deleted || version.deleted;
    if (all(previous, [&](const Epoch& epoch) { return epoch.id != version.epoch; })) {
      previous.push_back(load_epoch(team, id, version.epoch));
    }
  }

  Revision revision{id, epochs.start(id, previous), true, target_size(at_most, merged.fixed_size)};
  std::vector<Slot> slots = at_most == 0 ? std::vector<Slot>() : common_slots(team, people, revision, versions);
  merged.set_slots(team, revision.epoch, slots);
  return merged.write();
}

}  // namespace

State merge(const Team& team, Epochs& epochs, const std::vector<State>& parents) {
  std::vector<std::optional<Id>> group_roots, people_roots;
  for (const State& parent : parents) {
    group_roots.push_back(parent.groups);
    people_roots.push_back(parent.people);
  }
  State merged;
  merged.people = Trie::merge(team.platform(), people_roots,
                              [&](const Id&, const Trie::Versions& records) { return merge_person(team, records); });
  People people(team, merged.people);
  merged.groups = Trie::merge(team.platform(), group_roots, [&](const Id& id, const Trie::Versions& records) {
    return merge_group(team, people, epochs, id, records);
  });
  Grants grants(team, epochs.height(), parents.front().grants);
  for (const State& parent : parents) grants.meet(parent.grants);
  grants.follow(people);
  merged.grants = grants.commit();
  return merged;
}

}  // namespace cloister::authority
