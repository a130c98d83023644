#include "authority/people.h"

#include "authority/person.h"
#include "authority/refusing.h"

namespace cloister::authority {
namespace {

Id deliver(const Team& team, const Identity& identity, const keys::PublicKeys& device) {
  Bytes sealed = refusing_as(Status::kBadDevice, [&] {
    return keys::seal(team.platform(), keys::recipient(device),
                      context("user-key", {team.id(), identity.encoded, device}), team.user_key(identity));
  });
  return team.sign_and_store(
      RecordWriter(Kind::kDelivery).field(1, identity.encoded).field(2, device).field(3, sealed));
}

}  // namespace

void People::check_current(const Identity& identity) {
  std::optional<ByteView> record = tree_.find(identity.position);
  require(record ? equal(Person::read(*record).identity, identity.encoded) : identity.generation().empty(),
          Status::kStaleGeneration);
}

Identity People::current(const Identity& identity) {
  std::optional<ByteView> record = tree_.find(identity.position);
  return record ? Identity{identity.position, Person::read(*record).identity} : identity;
}

void People::enrol(const Identity& identity, const keys::PublicKeys& device) {
  std::optional<ByteView> record = tree_.find(identity.position);
  Person person = record ? Person::read(*record) : Person{identity.encoded, {}, {}};
  for (ByteView known : person.devices) require(!equal(known.first(device.size()), device), Status::kAlreadyEnrolled);
  require(person.devices.size() < kMaxDevices, Status::kTooManyDevices);

  Bytes enrolled = Writer().raw(device).raw(deliver(team_, identity, device)).take();
  person.devices.push_back(enrolled);
  tree_.put(identity.position, person.write());
}

Identity People::renew(const Identity& identity) {
  require(++renewals_ <= kMaxRenewalsPerEntry, Status::kTooManyResets);
  std::optional<ByteView> record = tree_.find(identity.position);
  Person before = record ? Person::read(*record) : Person{identity.encoded, {}, {}};
  Person after = Person::succeeding({before}, team_.platform().random<Generation>());
  tree_.put(identity.position, after.write());
  return {identity.position, after.identity};
}

}  // namespace cloister::authority
