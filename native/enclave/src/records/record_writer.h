#pragma once

#include "crypto/ed25519.h"
#include "records/record.h"
#include "util/writer.h"

namespace cloister::records {

// Collects fields, in order of their tags, and puts the envelope of its kind around them. A record
// that would pass 2 MiB is refused as too large. A field may be a secret: the buffers wipe themselves.
class RecordWriter {
 public:
  explicit RecordWriter(Kind kind) : kind_(kind) {}

  RecordWriter& field(uint8_t tag, ByteView value);
  RecordWriter& flag(uint8_t tag, bool set) { return set ? field(tag, {}) : *this; }

  Bytes finish() const { return to_bytes(finish_secret()); }
  SecretBytes finish_secret() const;
  Bytes sign(const ed25519::SigningKey& key, const Id& scope, const Lineage& lineage = {}) const;

 private:
  SecretWriter prefix(size_t body_size) const;

  Kind kind_;
  uint8_t last_tag_ = 0;
  SecretWriter fields_;
};

}  // namespace cloister::records
