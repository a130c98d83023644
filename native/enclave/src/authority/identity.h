#pragma once

#include "records/record.h"
#include "util/reader.h"

namespace cloister::authority {

using records::Id;

// Where an address sorts in its team. It stays the same when the generation changes.
using Position = Hash;
using Generation = ByteArray<16>;

// An address and a generation.
struct Identity {
  Position position;
  Bytes encoded;

  ByteView address() const { return ByteView(encoded).slice(1, encoded[0]); }
  ByteView generation() const { return ByteView(encoded).from(address().size() + 2); }

  // What a slot's start is compared with.
  uint64_t prefix() const { return Reader(position).u64(); }

  Identity with_generation(const Generation& generation) const;
};

using Identities = std::vector<Identity>;

inline bool precedes(const Identity& a, const Identity& b) { return a.position < b.position; }

// Reads a list of at most 4,000 identities, and refuses a bad address, generation or order.
Identities read_identities(const Id& team, ByteView list);

Bytes write_identities(const Identities& identities);

}  // namespace cloister::authority
