#include "authority/people.h"

#include "authority/refusing.h"

namespace cloister::authority {
namespace {

struct Person {
  ByteView identity;
  // Each is a device's public keys and the id of its delivery.
  std::vector<ByteView> devices;
};

Person read_person(ByteView record) {
  records::Fields fields = records::read_unsigned(record, Kind::kPerson);
  Person person{fields.one(1), fields.all(2)};
  fields.finish();
  return person;
}

Bytes write_person(const Person& person) {
  RecordWriter record(Kind::kPerson);
  record.field(1, person.identity);
  for (ByteView device : person.devices) record.field(2, device);
  return record.finish();
}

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
  require(record ? equal(read_person(*record).identity, identity.encoded) : identity.generation().empty(),
          Status::kStaleGeneration);
}

void People::enrol(const Identity& identity, const keys::PublicKeys& device) {
  std::optional<ByteView> record = tree_.find(identity.position);
  Person person = record ? read_person(*record) : Person{identity.encoded, {}};
  for (ByteView known : person.devices) require(!equal(known.first(device.size()), device), Status::kAlreadyEnrolled);
  require(person.devices.size() < kMaxDevices, Status::kTooManyDevices);

  Bytes enrolled = Writer().raw(device).raw(deliver(team_, identity, device)).take();
  person.devices.push_back(enrolled);
  tree_.put(identity.position, write_person(person));
}

Identity People::renew(const Identity& identity) {
  require(++renewals_ <= kMaxRenewalsPerEntry, Status::kTooManyResets);
  Identity renewed = identity.with_generation(team_.platform().random<Generation>());
  tree_.put(renewed.position, write_person({renewed.encoded, {}}));
  return renewed;
}

}  // namespace cloister::authority
