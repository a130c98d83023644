#include "authority/group.h"

namespace cloister::authority {

Group Group::read(const Id& id, ByteView record) {
  records::Fields fields = records::read_unsigned(record, Kind::kGroup);
  Group group{id, to_bytes(fields.one(1)), fields.id(2), fields.id(3), fields.u32(4)};
  if (fields.next_is(5)) group.fixed_size = fields.u32(5);
  group.deleted = fields.flag(6);
  fields.finish();
  return group;
}

Bytes Group::write() const {
  RecordWriter record(Kind::kGroup);
  record.field(1, name).field(2, epoch).field(3, *manifest).field(4, big_endian(members));
  if (fixed_size != 0) record.field(5, big_endian(fixed_size));
  return record.flag(6, deleted).finish();
}

std::vector<Slot> Group::slots(const Team& team) const {
  return manifest ? read_manifest(team, *manifest) : std::vector<Slot>();
}

void Group::set_slots(const Team& team, const Epoch& of, const std::vector<Slot>& slots) {
  epoch = of.id;
  manifest = write_manifest(team, slots);
  members = 0;
  for (const Slot& slot : slots) members += slot.members;
}

}  // namespace cloister::authority
