#include "authority/groups.h"

#include "authority/cutter.h"

namespace cloister::authority {

void Groups::create(const Id& id, ByteView name, Roster people) {
  require(!tree_.find(id), Status::kGroupIdUsed);
  tree_.for_each([&](const Id& other_id, ByteView record) {
    Group other = Group::read(other_id, record);
    require(other.deleted || !equal(other.name, name), Status::kGroupNameUsed);
  });
  Group group;
  group.id = id;
  group.name = to_bytes(name);
  update(group, epochs_.start(id, {}), Edit::kAdd, std::move(people));
}

void Groups::add(const Id& id, const Id& epoch, Roster people) {
  Group group = find_live(id);
  // An approval holds the epoch, so the next removal voids it.
  require(epoch == group.epoch, Status::kStaleEpoch);
  require(people.size() <= kMaxGroupSize - group.members, Status::kGroupTooLarge);
  update(group, current_epoch(group), Edit::kAdd, std::move(people));
}

void Groups::remove(const Id& id, Roster people) {
  Group group = find_live(id);
  update(group, next_epoch(group), Edit::kRemove, std::move(people));
}

void Groups::rotate(const Id& id) {
  Group group = find_live(id);
  update(group, next_epoch(group), Edit::kRecut, Roster());
}

void Groups::repartition(const Id& id, uint32_t fixed_size) {
  Group group = find_live(id);
  group.fixed_size = fixed_size;
  update(group, current_epoch(group), Edit::kRecut, Roster());
}

void Groups::erase(const Id& id) {
  Group group = find_live(id);
  group.manifest.reset();
  group.members = 0;
  group.deleted = true;
  update(group, next_epoch(group), Edit::kRecut, Roster());
}

void Groups::edit_everywhere(Edit edit, const Identities& people) {
  std::vector<Id> inhabited;
  tree_.for_each([&](const Id& id, ByteView record) {
    if (Group::read(id, record).members > 0) inhabited.push_back(id);
  });
  for (const Id& id : inhabited) {
    Group group = find_live(id);
    Identities members = members_among(team_, group.slots(team_), people);
    if (!members.empty()) update(group, next_epoch(group), edit, Roster(std::move(members)));
  }
}

Group Groups::find_live(const Id& id) {
  std::optional<ByteView> record = tree_.find(id);
  require(record.has_value(), Status::kUnknownGroup);
  Group group = Group::read(id, *record);
  require(!group.deleted, Status::kGroupDeleted);
  return group;
}

Epoch Groups::current_epoch(const Group& group) const { return load_epoch(team_, group.id, group.epoch); }

Epoch Groups::next_epoch(const Group& group) { return epochs_.start(group.id, {current_epoch(group)}); }

void Groups::update(Group group, const Epoch& epoch, Edit edit, Roster people) {
  if (edit == Edit::kAdd) group.members += people.size();
  if (edit == Edit::kRemove) group.members -= std::min<size_t>(people.size(), group.members);
  Revision revision{group.id, epoch, epoch.id != group.epoch, target_size(group.members, group.fixed_size)};
  group.set_slots(team_, epoch, revise(team_, revision, group.slots(team_), edit, people));
  tree_.put(group.id, group.write());
}

}  // namespace cloister::authority
