#include "records/record_reader.h"

namespace cloister::records {
namespace {

constexpr uint64_t kHeightLimit = uint64_t{1} << 63;

struct Prefix {
  uint8_t version;
  Kind kind;
  size_t length;
};

Prefix read_prefix(ByteView bytes) {
  Reader in(bytes);
  require(equal(in.raw(kMagic.size()), as_bytes(kMagic)), Status::kMalformed);
  Prefix prefix{in.u8(), static_cast<Kind>(in.u8()), in.u32()};
  require(prefix.length >= kPrefixSize && prefix.length <= kMaxObjectSize, Status::kMalformed);
  return prefix;
}

void check_prefix(ByteView record, Kind kind) {
  Prefix prefix = read_prefix(record);
  require(prefix.version == kVersion, Status::kUnsupported);
  require(prefix.kind == kind && prefix.length == record.size(), Status::kMalformed);
}

}  // namespace

ByteView Fields::one(uint8_t tag) {
  Reader in(rest_);
  require(in.u8() == tag, Status::kMalformed);
  ByteView value = in.bytes();
  rest_ = in.rest();
  return value;
}

std::optional<ByteView> Fields::maybe(uint8_t tag) {
  if (!next_is(tag)) return std::nullopt;
  return one(tag);
}

std::vector<ByteView> Fields::all(uint8_t tag) {
  std::vector<ByteView> values;
  while (next_is(tag)) values.push_back(one(tag));
  return values;
}

bool Fields::flag(uint8_t tag) {
  if (!next_is(tag)) return false;
  require(one(tag).empty(), Status::kMalformed);
  return true;
}

Kind kind_of(ByteView record) { return read_prefix(record).kind; }

Fields read_unsigned(ByteView record, Kind kind) {
  check_prefix(record, kind);
  return Fields(record.from(kPrefixSize));
}

ByteView read_sole_field(ByteView record, Kind kind) {
  Fields fields = read_unsigned(record, kind);
  ByteView value = fields.one(1);
  fields.finish();
  return value;
}

Verified read_signed(ByteView record, Kind kind, const Id& scope, const ed25519::PublicKey& signer) {
  check_prefix(record, kind);
  require(record.size() >= sizeof(ed25519::Signature), Status::kMalformed);
  ByteView message = record.first(record.size() - sizeof(ed25519::Signature));
  auto signature = to_array<sizeof(ed25519::Signature)>(record.from(message.size()));
  require(ed25519::verify(signer, message, signature), Status::kNotAuthentic);

  Reader in(message.from(kPrefixSize));
  require(in.array<sizeof(Id)>() == scope, Status::kNotAuthentic);
  Lineage lineage{in.u64(), {}};
  require(lineage.height < kHeightLimit, Status::kMalformed);
  for (size_t count = in.u16(); count > 0; count--) lineage.parents.push_back(in.array<sizeof(Id)>());
  require(in.array<sizeof signer>() == signer, Status::kNotAuthentic);
  return {std::move(lineage), Fields(in.rest())};
}

std::vector<ByteView> split(ByteView records) {
  std::vector<ByteView> pieces;
  while (!records.empty()) {
    pieces.push_back(records.first(read_prefix(records).length));
    records = records.from(pieces.back().size());
  }
  return pieces;
}

}  // namespace cloister::records
