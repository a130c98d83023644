#include "crypto/hkdf.h"

#include <sodium/crypto_auth_hmacsha256.h>

#include <initializer_list>

namespace cloister::hkdf {
namespace {

constexpr size_t kBlockSize = crypto_auth_hmacsha256_BYTES;
constexpr size_t kMaxBlocks = 255;

SecretKey hmac(ByteView key, std::initializer_list<ByteView> message) {
  // libsodium forbids a null key. HMAC pads keys with zeros, so this one equals the empty one.
  static constexpr ByteArray<1> kEmptyKey{};
  if (key.empty()) key = kEmptyKey;

  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  for (ByteView part : message) crypto_auth_hmacsha256_update(&state, part.data(), part.size());
  SecretKey mac;
  crypto_auth_hmacsha256_final(&state, mac.data());
  wipe(&state, sizeof state);
  return mac;
}

}  // namespace

SecretKey extract(ByteView salt, ByteView input_key) { return hmac(salt, {input_key}); }

void expand(const SecretKey& key, ByteView info, MutableByteView out) {
  require(out.size() <= kMaxBlocks * kBlockSize, Status::kMalformed);
  SecretKey block;
  ByteView previous;
  for (uint8_t counter = 1; !out.empty(); counter++) {
    block = hmac(key, {previous, info, {&counter, 1}});
    previous = block;
    size_t size = std::min(out.size(), kBlockSize);
    copy_exactly(previous.first(size), out.first(size));
    out = out.from(size);
  }
}

}  // namespace cloister::hkdf
