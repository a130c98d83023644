#pragma once

#include <optional>

#include "crypto/ed25519.h"
#include "records/record.h"
#include "util/reader.h"

// Strict reading of hostile records. What does not parse is refused as malformed, and another
// version as unsupported. Every view points into the record, which the caller keeps alive.
namespace cloister::records {

// A record's fields. Ask for them in order of their tags and then call finish(): that refuses
// whatever is unknown, repeated or out of order.
class Fields {
 public:
  explicit Fields(ByteView fields) : rest_(fields) {}

  ByteView one(uint8_t tag);
  std::optional<ByteView> maybe(uint8_t tag);
  std::vector<ByteView> all(uint8_t tag);
  bool flag(uint8_t tag);

  template <size_t N>
  ByteArray<N> array(uint8_t tag) {
    return to_array<N>(one(tag));
  }

  uint8_t u8(uint8_t tag) { return array<1>(tag)[0]; }
  uint32_t u32(uint8_t tag) { return Reader(array<4>(tag)).u32(); }
  uint64_t u64(uint8_t tag) { return Reader(array<8>(tag)).u64(); }
  Id id(uint8_t tag) { return array<sizeof(Id)>(tag); }

  bool next_is(uint8_t tag) const { return !rest_.empty() && *rest_.begin() == tag; }
  void finish() const { require(rest_.empty(), Status::kMalformed); }

 private:
  ByteView rest_;
};

struct Verified {
  Lineage lineage;
  Fields fields;
};

Kind kind_of(ByteView record);

Fields read_unsigned(ByteView record, Kind kind);

// For the kinds that have field 1 and no other.
ByteView read_sole_field(ByteView record, Kind kind);

// Refuses another scope, another signer or a bad signature as not authentic.
Verified read_signed(ByteView record, Kind kind, const Id& scope, const ed25519::PublicKey& signer);

// The records of a concatenation, each still to be read.
std::vector<ByteView> split(ByteView records);

}  // namespace cloister::records
