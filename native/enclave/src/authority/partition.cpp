#include "authority/partition.h"

namespace cloister::authority {
namespace {

constexpr size_t kSlotSize = 118;
constexpr size_t kMaxSlots = (kMaxObjectSize - records::kPrefixSize - records::kFieldOverhead) / kSlotSize;

}  // namespace

Slot write_partition(const Team& team, const Id& group, const Epoch& epoch, const Identities& members) {
  auto nonce = team.platform().random<Team::SlotNonce>();
  Bytes list = write_identities(members);
  ibbe::Broadcast broadcast = team.broadcast_to(members);
  keys::Wrapped partition_key = keys::wrap(team.platform(), broadcast.key,
                                           context("partition", {team.id(), group, sha256(list), broadcast.header}),
                                           team.partition_key(group, nonce));
  Id id = team.store(
      RecordWriter(Kind::kPartition).field(1, list).field(2, broadcast.header).field(3, partition_key).finish());

  Slot slot{members.front().prefix(), static_cast<uint16_t>(members.size()), id, nonce, {}};
  wrap_group_key(team, group, epoch, slot);
  return slot;
}

Identities read_partition(const Team& team, const Slot& slot) {
  Bytes record = team.load(slot.partition);
  records::Fields fields = records::read_unsigned(record, Kind::kPartition);
  Identities members = read_identities(team.id(), fields.one(1));
  fields.one(2);
  fields.one(3);
  fields.finish();
  return members;
}

void wrap_group_key(const Team& team, const Id& group, const Epoch& epoch, Slot& slot) {
  slot.group_key = keys::wrap(team.platform(), team.partition_key(group, slot.nonce),
                              context("group-key-slot", {team.id(), epoch.id, slot.partition}), epoch.group_key);
}

std::vector<Slot> read_manifest(const Team& team, const Id& id) {
  Bytes record = team.load(id);
  std::vector<Slot> slots;
  for (Reader in(records::read_sole_field(record, Kind::kManifest)); in.remaining() > 0;) {
    slots.push_back({in.u64(), in.u16(), in.array<sizeof(Id)>(), in.array<sizeof(Team::SlotNonce)>(),
                     in.array<sizeof(keys::Wrapped)>()});
  }
  return slots;
}

Id write_manifest(const Team& team, const std::vector<Slot>& slots) {
  require(slots.size() <= kMaxSlots, Status::kTooManyPartitions);
  Writer out;
  for (const Slot& slot : slots) {
    out.u64(slot.start).u16(slot.members).raw(slot.partition).raw(slot.nonce).raw(slot.group_key);
  }
  return team.store(RecordWriter(Kind::kManifest).field(1, out).finish());
}

}  // namespace cloister::authority
