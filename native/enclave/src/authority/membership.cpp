#include "authority/membership.h"

#include "authority/cutter.h"

namespace cloister::authority {
namespace {

// Whether the identity falls to this slot or to an earlier one.
bool is_covered(const std::vector<Slot>& slots, size_t index, const Identity& identity) {
  return index + 1 >= slots.size() || identity.prefix() < slots[index + 1].start;
}

// Writes anew the slots that an edit touches, and those that must be joined to them.
class Reviser {
 public:
  using Touches = std::function<bool(size_t index)>;
  // Passes a slot's members to the cutter, edited.
  using Editor = std::function<void(size_t index, Identities members, Cutter& cutter)>;

  Reviser(const Team& team, const Revision& revision)
      : team_(team), revision_(revision), cutter_(revision.target_size, [this](const Identities& members) {
          new_.push_back(write_partition(team_, revision_.group, revision_.epoch, members));
        }) {}

  std::vector<Slot> run(const std::vector<Slot>& old, const Touches& touches, const Editor& edit) {
    if (old.empty()) edit(0, {}, cutter_);
    for (size_t index = 0; index < old.size(); index++) {
      if (touches(index) || cutter_.is_sparse()) {
        edit(index, read_partition(team_, old[index]), cutter_);
      } else {
        cutter_.end_run();
        keep(old[index]);
      }
    }
    while (cutter_.is_sparse() && !new_.empty()) join_to_previous();
    cutter_.end_run();
    if (!new_.empty()) new_.front().start = 0;
    return std::move(new_);
  }

 private:
  void keep(Slot slot) {
    if (revision_.epoch_is_new) wrap_group_key(team_, revision_.group, revision_.epoch, slot);
    new_.push_back(slot);
  }

  void join_to_previous() {
    Identities previous = read_partition(team_, new_.back());
    new_.pop_back();
    cutter_.prepend(std::move(previous));
  }

  const Team& team_;
  const Revision& revision_;
  std::vector<Slot> new_;
  Cutter cutter_;
};

}  // namespace

std::vector<Slot> revise(const Team& team, const Revision& revision, const std::vector<Slot>& slots, Edit edit,
                         Roster& roster) {
  auto roster_reaches = [&](size_t index) { return !roster.done() && is_covered(slots, index, roster.peek()); };
  auto touches = [&](size_t index) { return edit == Edit::kRecut || roster_reaches(index); };
  return Reviser(team, revision).run(slots, touches, [&](size_t index, Identities members, Cutter& cutter) {
    auto member = members.begin();
    while (roster_reaches(index)) {
      Identity named = roster.take();
      while (member != members.end() && precedes(*member, named)) cutter.append(std::move(*member++));
      bool is_member = member != members.end() && member->position == named.position;
      require(!is_member || edit != Edit::kAdd, Status::kAlreadyMember);
      require(is_member || edit != Edit::kReplace, Status::kInternal);
      if (is_member) ++member;
      if (edit != Edit::kRemove) cutter.append(std::move(named));
    }
    while (member != members.end()) cutter.append(std::move(*member++));
  });
}

std::vector<Slot> sift(const Team& team, const Revision& revision, const std::vector<Slot>& slots, const Sieve& sieve) {
  auto touches = [&](size_t index) { return !sieve.passes(slots[index]); };
  return Reviser(team, revision).run(slots, touches, [&](size_t, Identities members, Cutter& cutter) {
    for (Identity& member : members) {
      if (auto staying = sieve.sift(std::move(member))) cutter.append(std::move(*staying));
    }
  });
}

Identities members_among(const Team& team, const std::vector<Slot>& slots, const Identities& people) {
  Identities found;
  auto person = people.begin();
  for (size_t index = 0; index < slots.size(); index++) {
    auto falls_here = [&] { return person != people.end() && is_covered(slots, index, *person); };
    if (!falls_here()) continue;
    Identities members = read_partition(team, slots[index]);
    for (; falls_here(); ++person) {
      if (std::binary_search(members.begin(), members.end(), *person, precedes)) found.push_back(*person);
    }
  }
  return found;
}

}  // namespace cloister::authority
