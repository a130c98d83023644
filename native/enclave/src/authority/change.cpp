#include "authority/change.h"

#include "authority/text.h"
#include "records/record_reader.h"

namespace cloister::authority {
namespace {

constexpr uint32_t kMaxListed = 64;

Named read_named(records::Fields& fields, uint32_t least) {
  Named people;
  people.count = fields.u32(6);
  require(people.count >= least, Status::kNoChange);
  require(people.count <= kMaxGroupSize, Status::kGroupTooLarge);
  if (people.count <= kMaxListed) {
    people.listed = fields.one(7);
  } else {
    while (fields.next_is(8)) people.rosters.push_back(fields.id(8));
  }
  return people;
}

Named read_one(records::Fields& fields) {
  Named person = read_named(fields, 1);
  require(person.count == 1, Status::kMalformed);
  return person;
}

}  // namespace

Change read_change(ByteView record) {
  using Operation = Change::Operation;
  records::Fields fields = records::read_unsigned(record, records::Kind::kChange);
  Change change;
  change.operation = static_cast<Operation>(fields.u8(1));
  switch (change.operation) {
    case Operation::kCreate:
      change.group = fields.id(2);
      change.name = fields.one(3);
      check_name(change.name);
      change.people = read_named(fields, 0);
      break;
    case Operation::kAdd:
      change.group = fields.id(2);
      change.epoch = fields.id(4);
      change.people = read_named(fields, 1);
      break;
    case Operation::kRemove:
      change.group = fields.id(2);
      change.people = read_named(fields, 1);
      break;
    case Operation::kRotate:
    case Operation::kDelete:
      change.group = fields.id(2);
      break;
    case Operation::kRepartition:
      change.group = fields.id(2);
      change.partition_size = fields.u32(5);
      break;
    case Operation::kEnrol:
      change.people = read_one(fields);
      change.device = fields.array<sizeof change.device>(9);
      break;
    case Operation::kReset:
    case Operation::kExpel:
      change.people = read_named(fields, 1);
      break;
    case Operation::kReplicate:
      change.name = fields.one(3);
      check_name(change.name);
      change.device = fields.array<sizeof change.device>(9);
      break;
    case Operation::kGrant:
      if (fields.next_is(4)) change.attribute_epoch = fields.id(4);
      change.people = read_one(fields);
      change.holding = Holding::read(fields, 10);
      require(!change.holding.empty(), Status::kNoChange);
      break;
    case Operation::kUngrant:
      change.people = read_one(fields);
      change.holding = Holding::read(fields, 10);
      break;
    case Operation::kRotateAttributes:
      while (fields.next_is(12)) change.register_heads.push_back(fields.id(12));
      break;
    default:
      throw Refusal{Status::kUnsupported};
  }
  fields.finish();
  return change;
}

}  // namespace cloister::authority
