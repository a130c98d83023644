#include "records/record_writer.h"

namespace cloister::records {

RecordWriter& RecordWriter::field(uint8_t tag, ByteView value) {
  require(tag >= last_tag_, Status::kInternal);
  last_tag_ = tag;
  fields_.u8(tag).bytes(value);
  return *this;
}

SecretBytes RecordWriter::finish_secret() const { return prefix(fields_.size()).raw(fields_).take(); }

Bytes RecordWriter::sign(const ed25519::SigningKey& key, const Id& scope, const Lineage& lineage) const {
  require(lineage.parents.size() <= UINT16_MAX, Status::kInternal);
  Writer head;
  head.raw(scope).u64(lineage.height).u16(static_cast<uint16_t>(lineage.parents.size()));
  for (const Id& parent : lineage.parents) head.raw(parent);
  head.raw(key.public_key());

  SecretWriter record = prefix(head.size() + fields_.size() + sizeof(ed25519::Signature));
  record.raw(head).raw(fields_);
  return to_bytes(record.raw(key.sign(record)));
}

SecretWriter RecordWriter::prefix(size_t body_size) const {
  require(body_size <= kMaxObjectSize - kPrefixSize, Status::kTooLarge);
  SecretWriter out;
  out.raw(as_bytes(kMagic)).u8(kVersion).u8(static_cast<uint8_t>(kind_));
  out.u32(static_cast<uint32_t>(kPrefixSize + body_size));
  return out;
}

}  // namespace cloister::records
