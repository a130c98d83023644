#pragma once

#include "abe/terms.h"
#include "util/reader.h"

namespace cloister::abe {

enum class Relation : uint8_t {
  kPresent = 1,
  kText = 2,
  kEqual = 3,
  kLess = 4,
  kAtMost = 5,
  kGreater = 6,
  kAtLeast = 7,
};

// One term of a policy or, up to kEqual, an attribute. Its views point into the input.
struct Condition {
  Relation relation;
  ByteView name;
  ByteView text;
  uint64_t number = 0;

  // Reads what follows the relation's byte, and refuses as malformed a condition that nothing could meet.
  static Condition read(uint8_t relation, Reader& in);

  bool is_numeric() const { return relation >= Relation::kEqual; }

  // What the holder of this attribute has: for a number, each of its prefixes.
  std::vector<Label> held_labels() const;

  // An attribute meets this condition exactly if it has one of these.
  std::vector<Label> accepted_labels() const;
};

}  // namespace cloister::abe
