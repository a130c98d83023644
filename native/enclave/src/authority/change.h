#pragma once

#include "authority/holding.h"
#include "authority/identity.h"
#include "crypto/keys.h"

namespace cloister::authority {

constexpr uint32_t kMaxGroupSize = 10'000'000;

// The people that a change names, not yet checked: either listed in it, or in rosters.
struct Named {
  uint32_t count = 0;
  ByteView listed;
  std::vector<Id> rosters;
};

// What the host asks for. Only the members that its operation has are set.
struct Change {
  enum class Operation : uint8_t {
    kCreate = 1,
    kAdd = 2,
    kRemove = 3,
    kRotate = 4,
    kRepartition = 5,
    kDelete = 6,
    kEnrol = 7,
    kReset = 8,
    kExpel = 9,
    kReplicate = 10,
    kGrant = 11,
    kUngrant = 12,
    kRotateAttributes = 13,
  };

  Operation operation{};
  Id group{};
  ByteView name;
  Id epoch{};
  uint32_t partition_size = 0;
  Named people;
  keys::PublicKeys device{};
  std::optional<Id> attribute_epoch;
  // All that the person is to hold afterwards.
  Holding holding;
  // The heads of the register of machines, as the host of a rotation sees it.
  std::vector<Id> register_heads;

  // Whatever lets someone in needs the auditor (R9). Nothing that shuts someone out does.
  bool needs_approval(bool two_person) const {
    return operation == Operation::kEnrol || operation == Operation::kReplicate || operation == Operation::kGrant ||
           (two_person && (operation == Operation::kCreate || operation == Operation::kAdd));
  }
};

// Refuses a change that has other fields than its operation's. The result points into the record.
Change read_change(ByteView record);

}  // namespace cloister::authority
