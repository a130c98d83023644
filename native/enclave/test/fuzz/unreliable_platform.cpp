#include "fuzz/unreliable_platform.h"

namespace cloister::fuzz {
namespace {

// Keeps one call from taking the fuzzer's time.
constexpr size_t kMaxStored = 48;

}  // namespace

void UnreliablePlatform::fill_random(MutableByteView out) {
  require(!strike(), Status::kPlatformFailed);
  for (uint8_t& byte : out) byte = static_cast<uint8_t>(generator_());
  drawn.push_back(to_bytes(out));
}

PlatformKey UnreliablePlatform::platform_key(ByteView request) const {
  require(request.empty(), Status::kNotAuthentic);
  return {};
}

ObjectId UnreliablePlatform::plant(ByteView object) {
  return added_.emplace(sha256(object), to_bytes(object)).first->first;
}

Status UnreliablePlatform::load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) {
  const Objects& objects = added_.count(id) > 0 ? added_ : given_;
  if (objects.count(id) == 0) return Status::kMissingObject;
  ByteView object = objects.at(id);
  if (offset < object.size())
    std::copy_n(object.data() + offset, std::min(piece.size(), object.size() - offset), piece.data());
  object_size = object.size();

  std::optional<uint8_t> how = strike();
  if (!how) return Status::kOk;
  if (*how < 16) return Status{*how};
  const size_t lies[] = {0, object_size - 1, object_size + 1, kMaxObjectSize, kMaxObjectSize + 1, SIZE_MAX};
  object_size = lies[*how % std::size(lies)];
  return Status::kOk;
}

Status UnreliablePlatform::store_piece(size_t object_size, size_t offset, ByteView piece) {
  if (offset == 0) shown.emplace_back();
  shown.back().insert(shown.back().end(), piece.begin(), piece.end());
  if (strike() || stored.size() == kMaxStored) return Status::kHostFailed;
  if (shown.back().size() == object_size) plant(stored.emplace_back(shown.back()));
  return Status::kOk;
}

std::optional<uint8_t> UnreliablePlatform::strike() {
  if (!fault || fault->delay-- > 0) return std::nullopt;
  return std::exchange(fault, std::nullopt)->how;
}

}  // namespace cloister::fuzz
