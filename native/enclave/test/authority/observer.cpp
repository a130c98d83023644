#include "authority/observer.h"

#include "ibbe/ibbe.h"

namespace cloister::authority::test {

using records::Fields;

std::string address_of(ByteView identity) {
  Reader in(identity);
  ByteView address = in.raw(in.u8());
  return {address.begin(), address.end()};
}

Observer::Observer(const Host& host) : host_(host) {
  // The signer follows the prefix, the scope, the height and the count of parents.
  team_key_ = to_array<32>(ByteView(host.founding.charter).slice(10 + 32 + 8 + 2, 32));
  Fields charter = records::read_signed(host.founding.charter, Kind::kCharter, Id{}, team_key_).fields;
  for (uint8_t tag = 1; tag <= 5; tag++) charter.maybe(tag);
  powers_ = records::read_sole_field(object(charter.one(6)), Kind::kPowers);

  records::Verified entry = verified(host.head, Kind::kEntry);
  lineage = entry.lineage;
  EXPECT_EQ(entry.fields.u64(1), kTime);
  EXPECT_TRUE(equal(entry.fields.one(2), as_bytes("Admin")));
  groups_ = entry.fields.maybe(3);
  people_ = entry.fields.maybe(4);
  changes = entry.fields.all(5);
  approvals = entry.fields.all(6);
  while (entry.fields.next_is(7)) epochs.push_back(entry.fields.id(7));
  attribute_epoch = entry.fields.next_is(8) ? entry.fields.id(8) : std::optional<Id>();
  holders_ = entry.fields.maybe(9);
  entry.fields.finish();
}

Observer::Group Observer::group(const Id& id) const {
  Fields fields = records::read_unsigned(find(groups_, id).value(), Kind::kGroup);
  ByteView name = fields.one(1);
  Group group{{name.begin(), name.end()}, fields.id(2), {}, 0, 0, false};
  for (Reader in(records::read_sole_field(object(fields.one(3)), Kind::kManifest)); in.remaining() > 0;) {
    group.slots.push_back({in.u64(), in.u16(), in.array<32>(), to_bytes(in.raw(16)), to_bytes(in.raw(60))});
  }
  group.members = fields.u32(4);
  group.fixed_size = fields.next_is(5) ? fields.u32(5) : 0;
  group.deleted = fields.flag(6);
  fields.finish();
  return group;
}

Observer::Person Observer::person(const std::string& address) const {
  std::optional<ByteView> record = find(people_, host_.position(address));
  if (!record) return {Writer().u8(address.size()).raw(as_bytes(address)).u8(0).take(), {}};
  Fields fields = records::read_unsigned(*record, Kind::kPerson);
  Person person{to_bytes(fields.one(1)), {}};
  for (ByteView device : fields.all(2))
    person.deliveries[to_array<64>(device.first(64))] = to_array<32>(device.from(64));
  EXPECT_LE(fields.all(3).size(), 16u);
  fields.finish();
  return person;
}

Observer::Partition Observer::partition(const Slot& slot) const {
  Fields fields = records::read_unsigned(object(slot.partition), Kind::kPartition);
  Partition partition{fields.one(1), {}, fields.one(2), fields.one(3)};
  fields.finish();
  for (Reader in(partition.list); in.remaining() > 0;) {
    ByteView address = in.raw(in.u8());
    ByteView generation = in.raw(in.u8());
    partition.identities.push_back(
        Writer().u8(address.size()).raw(address).u8(generation.size()).raw(generation).take());
  }
  return partition;
}

Observer::Epoch Observer::epoch(const Id& id) const {
  auto [lineage, fields] = verified(id, Kind::kEpoch);
  fields.id(1);
  fields.array<32>(2);
  Epoch epoch{lineage, fields.array<64>(3), fields.all(4)};
  fields.finish();
  return epoch;
}

std::optional<Observer::Holder> Observer::holder(const std::string& address) const {
  std::optional<ByteView> record = find(holders_, host_.position(address));
  if (!record) return std::nullopt;
  Fields fields = records::read_unsigned(*record, Kind::kHolder);
  Holder holder{to_bytes(fields.one(1)), {}, {}, {}};
  for (uint8_t tag : {2, 3}) {
    if (fields.next_is(tag)) holder.terms.push_back(to_bytes(fields.one(tag)));
  }
  holder.header = fields.one(4);
  fields.array<64>(5);
  holder.page = fields.id(6);
  fields.finish();
  return holder;
}

abe::Epoch Observer::public_side(const Id& epoch) const {
  Fields fields = verified(epoch, Kind::kAttributeEpoch).fields;
  fields.array<32>(1);
  return {host_.team, epoch, fields.array<sizeof(abe::PublicKey)>(2)};
}

std::set<Id> Observer::attribute_epochs() const {
  std::set<Id> found;
  for (std::vector<Id> next{attribute_epoch.value()}; !next.empty();) {
    Id id = next.back();
    next.pop_back();
    if (!found.insert(id).second) continue;
    for (const Id& parent : verified(id, Kind::kAttributeEpoch).lineage.parents) next.push_back(parent);
  }
  return found;
}

const Observer::Slot& Observer::slot_of(const Group& group, const std::string& address) const {
  uint64_t prefix = Reader(host_.position(address)).u64();
  size_t later = std::count_if(group.slots.begin(), group.slots.end(), [&](const Slot& s) { return s.start > prefix; });
  return group.slots.at(group.slots.size() - later - 1);
}

SecretBytes Observer::user_key(const std::string& address, const SecretKey& device) const {
  Person owner = person(address);
  keys::PublicKeys device_keys = keys::public_keys(device);
  Fields fields = verified(owner.deliveries.at(device_keys), Kind::kDelivery).fields;
  EXPECT_TRUE(equal(fields.one(1), owner.identity));
  EXPECT_EQ(fields.array<64>(2), device_keys);
  return keys::unseal(device, context("user-key", {host_.team, owner.identity, device_keys}), fields.one(3));
}

SecretKey Observer::broadcast_key(const Slot& slot, ByteView identity, ByteView user_key) const {
  Partition members = partition(slot);
  Writer others;
  for (const Bytes& other : members.identities) {
    if (equal(other, identity)) continue;
    std::string address = address_of(other);
    others.raw(ibbe::hash_identity(host_.team, as_bytes(address), ByteView(other).from(address.size() + 2)));
  }
  return ibbe::decrypt(user_key, members.header, others, powers_.first(others.size() / 32 * ibbe::kPowerSize));
}

SecretKey Observer::partition_key(const Id& group, const Slot& slot, const SecretKey& broadcast_key) const {
  Partition members = partition(slot);
  return keys::unwrap(broadcast_key, context("partition", {host_.team, group, sha256(members.list), members.header}),
                      members.wrapped);
}

SecretKey Observer::group_key(const Group& group, const Slot& slot, const SecretKey& partition_key) const {
  return keys::unwrap(partition_key, context("group-key-slot", {host_.team, group.epoch, slot.partition}),
                      slot.wrapped);
}

std::multimap<Id, SecretBytes> Observer::held_keys(const Holder& holder, ByteView user_key) const {
  SecretKey recipient = ibbe::decrypt(user_key, holder.header, {}, {});
  std::multimap<Id, SecretBytes> found;
  for (std::optional<ByteView> page = ByteView(holder.page); page;) {
    std::vector<ByteView> runs = records::read_unsigned(object(*page), Kind::kKeyPage).all(1);
    auto run = std::find_if(runs.begin(), runs.end(), [&](ByteView each) {
      return records::read_unsigned(each, Kind::kKeyRun).array<64>(1) == keys::public_keys(recipient);
    });
    require(run != runs.end(), Status::kNotAuthentic);
    Fields fields = records::read_unsigned(*run, Kind::kKeyRun);
    fields.one(1);
    page = fields.maybe(2);
    for (ByteView key : fields.all(3)) {
      Reader in(key);
      Id epoch = in.array<32>();
      const Bytes& terms = in.u8() == 1 ? holder.terms.back() : holder.terms.front();
      found.emplace(
          epoch,
          keys::unseal(recipient, context("attribute-key", {host_.team, holder.identity, epoch, terms}), in.rest()));
    }
  }
  return found;
}

std::vector<SecretKey> Observer::history(const Id& group, Id id, SecretKey key) const {
  std::vector<Id> ids{id};
  std::vector<SecretKey> found{key};
  for (size_t next = 0; next < ids.size(); next++) {
    Epoch record = epoch(ids[next]);
    require(keys::public_keys(found[next]) == record.keys, Status::kNotAuthentic);
    EXPECT_EQ(record.earlier.size(), record.lineage.parents.size());
    for (size_t i = 0; i < record.earlier.size(); i++) {
      const Id& parent = record.lineage.parents.at(i);
      if (std::count(ids.begin(), ids.end(), parent) > 0) continue;
      ids.push_back(parent);
      found.push_back(
          keys::unwrap(found[next], context("earlier-group-key", {host_.team, group, parent}), record.earlier[i]));
    }
  }
  return found;
}

records::Verified Observer::verified(ByteView id, Kind kind) const {
  return records::read_signed(object(id), kind, host_.team, team_key_);
}

std::optional<ByteView> Observer::find(std::optional<ByteView> node, const Hash& key) const {
  for (size_t depth = 0; node; depth++) {
    const Bytes& record = object(*std::exchange(node, std::nullopt));
    Kind kind = records::kind_of(record);
    for (ByteView field : records::read_unsigned(record, kind).all(1)) {
      if (kind == Kind::kLeaf && equal(field.first(32), key)) return field.from(32);
      if (kind == Kind::kBranch && "0123456789abcdef"[*field.begin()] == to_hex(key)[depth]) node = field.from(1);
    }
  }
  return std::nullopt;
}

}  // namespace cloister::authority::test
