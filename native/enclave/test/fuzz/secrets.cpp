#include "fuzz/secrets.h"

#include "support/testing.h"

namespace cloister::fuzz {
namespace {

constexpr size_t kPartSize = sizeof(uint64_t);

}  // namespace

void Secrets::add(ByteView secret) {
  for (Reader in(secret); in.remaining() >= kPartSize;) parts_.insert(in.u64());
}

void Secrets::add_key(const SecretKey& key) {
  add(key);
  for (const char* use : {"x25519", "ed25519", "chunks"}) add(keys::kdf(key, use, {}));
}

Bytes Secrets::add_epoch(const authority::Team& team, ByteView object) {
  using records::Kind;
  Kind kind = records::kind_of(object);
  if (kind != Kind::kEpoch && kind != Kind::kAttributeEpoch) return {};
  Reader in(object.from(records::kPrefixSize + sizeof(records::Id) + sizeof(uint64_t)));
  in.raw(in.u16() * sizeof(records::Id) + sizeof(ed25519::PublicKey));
  records::Fields fields(in.rest());
  records::Id first = fields.id(1);
  records::Id nonce = kind == Kind::kEpoch ? fields.id(2) : first;
  add_key(kind == Kind::kEpoch ? team.group_key(first, nonce) : team.attribute_master_key(nonce));
  return to_bytes(nonce);
}

bool Secrets::leak_in(ByteView output, const std::vector<Bytes>& written_by_host) const {
  std::unordered_set<uint64_t> excused;
  uint64_t window = 0;
  size_t seen = 0;
  for (uint8_t byte : output) {
    window = window << 8 | byte;
    if (++seen < kPartSize || parts_.count(window) == 0 || !excused.insert(window).second) continue;
    auto has_it = [&](const Bytes& written) { return contains(written, big_endian(window)); };
    if (std::none_of(written_by_host.begin(), written_by_host.end(), has_it)) return true;
  }
  return false;
}

}  // namespace cloister::fuzz
