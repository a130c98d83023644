#include "authority/person.h"

#include "records/record_reader.h"
#include "records/record_writer.h"

namespace cloister::authority {
namespace {

std::optional<Generation> generation_of(const Person& person) {
  Identity identity{{}, person.identity};
  if (identity.generation().empty()) return std::nullopt;
  return to_array<sizeof(Generation)>(identity.generation());
}

bool has_voided(const Person& person, const Generation& generation) {
  return std::find(person.voided.begin(), person.voided.end(), generation) != person.voided.end();
}

}  // namespace

Person Person::read(ByteView record) {
  records::Fields fields = records::read_unsigned(record, records::Kind::kPerson);
  Person person{to_bytes(fields.one(1)), fields.all(2), {}};
  while (fields.next_is(3)) person.voided.push_back(fields.array<sizeof(Generation)>(3));
  fields.finish();
  return person;
}

Bytes Person::write() const {
  records::RecordWriter record(records::Kind::kPerson);
  record.field(1, identity);
  for (ByteView device : devices) record.field(2, device);
  for (const Generation& generation : voided) record.field(3, generation);
  return record.finish();
}

Person Person::succeeding(const std::vector<Person>& versions, const Generation& generation) {
  Person next{Identity{{}, versions.front().identity}.with_generation(generation).encoded, {}, {}};
  auto note = [&](const Generation& earlier) {
    if (next.voided.size() < kMaxVoided && !has_voided(next, earlier)) next.voided.push_back(earlier);
  };
  for (const Person& version : versions) {
    if (auto own = generation_of(version)) note(*own);
  }
  for (const Person& version : versions) std::for_each(version.voided.begin(), version.voided.end(), note);
  return next;
}

bool Person::covers(const Person& other) const {
  std::optional<Generation> theirs = generation_of(other);
  return !theirs || identity == other.identity || has_voided(*this, *theirs);
}

}  // namespace cloister::authority
