#include "authority/entry.h"

#include "authority/refusing.h"

namespace cloister::authority {

Entry load_entry(const Team& team, const Id& id) {
  Bytes record = team.load(id);
  return refusing_as(Status::kForeignParent, [&] {
    auto [lineage, fields] = team.verify(record, Kind::kEntry);
    Entry entry{lineage, {}, {}, {}};
    fields.u64(1);
    fields.one(2);
    if (fields.next_is(3)) entry.state.groups = fields.id(3);
    if (fields.next_is(4)) entry.state.people = fields.id(4);
    while (fields.next_is(5)) entry.changes.push_back(to_bytes(fields.one(5)));
    fields.all(6);
    while (fields.next_is(7)) entry.epochs.push_back(fields.id(7));
    if (fields.next_is(8)) entry.state.grants.epoch = fields.id(8);
    if (fields.next_is(9)) entry.state.grants.holders = fields.id(9);
    fields.finish();
    return entry;
  });
}

}  // namespace cloister::authority
