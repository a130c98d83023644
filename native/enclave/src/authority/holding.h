#pragma once

#include "abe/terms.h"
#include "records/record_reader.h"
#include "records/record_writer.h"

namespace cloister::authority {

// What one person's keys are issued for: encoded attributes, an encoded key policy, or both.
struct Holding {
  // Of the two together. Every holder is in memory while an epoch starts.
  static constexpr size_t kMaxSize = 4096;

  Bytes attributes;
  Bytes policy;

  // Both stand in two optional fields, of which `tag` is the first.
  static Holding read(records::Fields& fields, uint8_t tag);
  void write(records::RecordWriter& record, uint8_t tag) const;

  bool empty() const { return attributes.empty() && policy.empty(); }

  // Those of the two that it has. They point into it.
  std::vector<abe::Terms> terms() const;

  // What both have unchanged. No number implies another, since a policy may ask for less as well as for more.
  Holding shared_with(const Holding& other) const;

  bool covers(const Holding& other) const { return shared_with(other) == other; }
  bool operator==(const Holding& other) const { return attributes == other.attributes && policy == other.policy; }
};

}  // namespace cloister::authority
