#include "authority/host.h"

#include "authority/observer.h"

namespace cloister::authority::test {
namespace {

SecretKey key_of(std::string_view name) { return SecretKey(sha256(as_bytes(name))); }

struct Founded {
  Founding founding;
  std::map<ObjectId, Bytes> objects;
};

// The powers take most of a second, so tests share one team of each sort.
const Founded& founded(bool two_person) {
  static std::map<bool, Founded> teams;
  if (teams.count(two_person) == 0) {
    TestPlatform platform(1000 + two_person);
    Terms terms{as_bytes("Acme"), as_bytes("Admin"), keys::signing_key(key_of("auditor")).public_key(), two_person};
    Founding founding = set_up(platform, key_of("pass"), terms, kTime);
    teams[two_person] = {founding, platform.objects};
  }
  return teams[two_person];
}

Bytes with_terms(RecordWriter change, const Bytes& identity, const std::vector<Bytes>& terms) {
  change.field(6, big_endian<uint32_t>(1)).field(7, identity);
  for (const Bytes& each : terms) change.field(each.at(0) == 1 ? 11 : 10, each);
  return change.finish();
}

}  // namespace

size_t count_of(Kind kind, const std::vector<Bytes>& objects) {
  return std::count_if(objects.begin(), objects.end(), [&](const Bytes& o) { return records::kind_of(o) == kind; });
}

Bytes join(const std::vector<Bytes>& parts) {
  Writer joined;
  for (const Bytes& part : parts) joined.raw(part);
  return joined.take();
}

Addresses addresses(size_t count, size_t first) {
  Addresses people;
  for (size_t i = first; i < first + count; i++) people.insert("user" + std::to_string(i) + "@example.org");
  return people;
}

Id group_id(uint8_t number) { return sha256(big_endian(number)); }

Host::Host(bool two_person, uint64_t seed)
    : platform(seed),
      pass_key(key_of("pass")),
      auditor(key_of("auditor")),
      founding(founded(two_person).founding),
      team(sha256(founding.charter)) {
  platform.objects = founded(two_person).objects;
  apply({});
}

Hash Host::position(const std::string& address) const { return sha256(context("position", {team, as_bytes(address)})); }

Bytes Host::identity(const std::string& address) const { return Observer(*this).person(address).identity; }

std::vector<Bytes> Host::ordered(const Addresses& people) const {
  Observer observer(*this);
  std::map<Hash, Bytes> by_position;
  for (const std::string& address : people) by_position[position(address)] = observer.person(address).identity;
  std::vector<Bytes> identities;
  for (const auto& placed : by_position) identities.push_back(placed.second);
  return identities;
}

Id Host::roster(const std::vector<Bytes>& identities) {
  return records::store(platform, RecordWriter(Kind::kRoster).field(1, join(identities)).finish());
}

RecordWriter Host::change(Op operation) { return RecordWriter(Kind::kChange).field(1, big_endian<uint8_t>(operation)); }

Bytes Host::with_people(RecordWriter change, const Addresses& people) {
  std::vector<Bytes> all = ordered(people);
  change.field(6, big_endian<uint32_t>(all.size()));
  if (all.size() <= 64) return change.field(7, join(all)).finish();
  for (size_t from = 0; from < all.size(); from += page_size) {
    change.field(8, roster({all.begin() + from, all.begin() + std::min(all.size(), from + page_size)}));
  }
  return change.finish();
}

Bytes Host::create(const Id& group, const std::string& name, const Addresses& people) {
  return with_people(change(kCreate).field(2, group).field(3, as_bytes(name)), people);
}

Bytes Host::add(const Id& group, const Addresses& people) {
  return with_people(change(kAdd).field(2, group).field(4, Observer(*this).group(group).epoch), people);
}

Bytes Host::remove(const Id& group, const Addresses& people) {
  return with_people(change(kRemove).field(2, group), people);
}

Bytes Host::rotate(const Id& group) { return change(kRotate).field(2, group).finish(); }

Bytes Host::repartition(const Id& group, uint32_t size) {
  return change(kRepartition).field(2, group).field(5, big_endian(size)).finish();
}

Bytes Host::erase(const Id& group) { return change(kDelete).field(2, group).finish(); }

Bytes Host::enrol(const std::string& address, const keys::PublicKeys& device) const {
  return change(kEnrol).field(6, big_endian<uint32_t>(1)).field(7, identity(address)).field(9, device).finish();
}

Bytes Host::reset(const Addresses& people) { return with_people(change(kReset), people); }

Bytes Host::expel(const Addresses& people) { return with_people(change(kExpel), people); }

Bytes Host::grant(const std::string& address, const std::vector<Bytes>& terms) const {
  Observer observer(*this);
  RecordWriter record = change(kGrant);
  if (observer.attribute_epoch) record.field(4, *observer.attribute_epoch);
  return with_terms(record, observer.person(address).identity, terms);
}

Bytes Host::ungrant(const std::string& address, const std::vector<Bytes>& kept) const {
  return with_terms(change(kUngrant), identity(address), kept);
}

Bytes Host::rotate_attributes() { return change(kRotateAttributes).finish(); }

Bytes Host::approve(const std::vector<Bytes>& changes) const {
  RecordWriter approval(Kind::kApproval);
  approval.field(1, big_endian(kTime));
  for (const Bytes& change : changes) approval.field(2, change);
  return approval.sign(keys::signing_key(auditor), team);
}

void Host::apply(const std::vector<Bytes>& changes, const std::vector<Bytes>& approvals) {
  platform.loaded.clear();
  platform.stored.clear();
  head = to_bytes(
      authority::apply(platform, pass_key, founding.sealed_authority, {kTime, head, join(changes), join(approvals)}));
}

}  // namespace cloister::authority::test
