#include "authority/membership.h"

#include "authority/cutter.h"

namespace cloister::authority {
namespace {

// Whether the identity falls to this slot or to an earlier one.
bool is_covered(const std::vector<Slot>& slots, size_t index, const Identity& identity) {
  return index + 1 >= slots.size() || identity.prefix() < slots[index + 1].start;
}

bool precedes(const Identity& a, const Identity& b) { return a.position < b.position; }

class Reviser {
 public:
  Reviser(const Team& team, const Revision& revision, const std::vector<Slot>& slots, Edit edit, Roster& roster)
      : team_(team),
        revision_(revision),
        old_(slots),
        edit_(edit),
        roster_(roster),
        cutter_(revision.target_size, [this](const Identities& members) {
          new_.push_back(write_partition(team_, revision_.group, revision_.epoch, members));
        }) {}

  std::vector<Slot> run() {
    if (old_.empty()) merge(0, {});
    for (size_t index = 0; index < old_.size(); index++) {
      if (edit_ == Edit::kRecut || roster_reaches(index) || cutter_.is_sparse()) {
        merge(index, read_partition(team_, old_[index]));
      } else {
        cutter_.end_run();
        keep(old_[index]);
      }
    }
    while (cutter_.is_sparse() && !new_.empty()) join_to_previous();
    cutter_.end_run();
    if (!new_.empty()) new_.front().start = 0;
    return std::move(new_);
  }

 private:
  bool roster_reaches(size_t index) const { return !roster_.done() && is_covered(old_, index, roster_.peek()); }

  // Passes a slot's members to the cutter, edited by the part of the roster that falls to that slot.
  void merge(size_t index, Identities members) {
    auto member = members.begin();
    while (roster_reaches(index)) {
      Identity named = roster_.take();
      while (member != members.end() && precedes(*member, named)) cutter_.append(std::move(*member++));
      bool is_member = member != members.end() && member->position == named.position;
      if (edit_ == Edit::kAdd) {
        require(!is_member, Status::kAlreadyMember);
      } else {
        require(is_member, Status::kNotMember);
        ++member;
      }
      if (edit_ != Edit::kRemove) cutter_.append(std::move(named));
    }
    while (member != members.end()) cutter_.append(std::move(*member++));
  }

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
  const std::vector<Slot>& old_;
  Edit edit_;
  Roster& roster_;
  std::vector<Slot> new_;
  Cutter cutter_;
};

}  // namespace

std::vector<Slot> revise(const Team& team, const Revision& revision, const std::vector<Slot>& slots, Edit edit,
                         Roster& roster) {
  return Reviser(team, revision, slots, edit, roster).run();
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
