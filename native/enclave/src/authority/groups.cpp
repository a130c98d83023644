#include "authority/groups.h"

#include "authority/cutter.h"

namespace cloister::authority {

struct Groups::Group {
  Id id{};
  Bytes name;
  Id epoch{};
  // Absent while the group is being created or emptied.
  std::optional<Id> manifest;
  uint32_t members = 0;
  uint32_t fixed_size = 0;
  bool deleted = false;

  static Group read(const Id& id, ByteView record) {
    records::Fields fields = records::read_unsigned(record, Kind::kGroup);
    Group group{id, to_bytes(fields.one(1)), fields.id(2), fields.id(3), fields.u32(4)};
    if (fields.next_is(5)) group.fixed_size = fields.u32(5);
    group.deleted = fields.flag(6);
    fields.finish();
    return group;
  }

  Bytes write() const {
    RecordWriter record(Kind::kGroup);
    record.field(1, name).field(2, epoch).field(3, *manifest).field(4, big_endian(members));
    if (fixed_size != 0) record.field(5, big_endian(fixed_size));
    return record.flag(6, deleted).finish();
  }

  std::vector<Slot> slots(const Team& team) const {
    return manifest ? read_manifest(team, *manifest) : std::vector<Slot>();
  }
};

void Groups::create(const Id& id, ByteView name, Roster people) {
  require(!tree_.find(id), Status::kGroupIdUsed);
  tree_.for_each([&](const Id& other_id, ByteView record) {
    Group other = Group::read(other_id, record);
    require(other.deleted || !equal(other.name, name), Status::kGroupNameUsed);
  });
  Group group;
  group.id = id;
  group.name = to_bytes(name);
  update(group, start_epoch(team_, id, height_, std::nullopt), Edit::kAdd, std::move(people));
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
  require(people.size() <= group.members, Status::kNotMember);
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

Groups::Group Groups::find_live(const Id& id) {
  std::optional<ByteView> record = tree_.find(id);
  require(record.has_value(), Status::kUnknownGroup);
  Group group = Group::read(id, *record);
  require(!group.deleted, Status::kGroupDeleted);
  return group;
}

Epoch Groups::current_epoch(const Group& group) const { return load_epoch(team_, group.id, group.epoch); }

Epoch Groups::next_epoch(const Group& group) const {
  return start_epoch(team_, group.id, height_, current_epoch(group));
}

void Groups::update(Group group, const Epoch& epoch, Edit edit, Roster people) {
  if (edit == Edit::kAdd) group.members += people.size();
  if (edit == Edit::kRemove) group.members -= people.size();
  Revision revision{group.id, epoch, epoch.id != group.epoch, target_size(group.members, group.fixed_size)};
  group.manifest = write_manifest(team_, revise(team_, revision, group.slots(team_), edit, people));
  group.epoch = epoch.id;
  tree_.put(group.id, group.write());
}

}  // namespace cloister::authority
