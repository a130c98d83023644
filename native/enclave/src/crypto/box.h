#pragma once

#include "crypto/aes_gcm.h"

// A nonce, a ciphertext and a tag, in that order.
namespace cloister::box {

constexpr size_t kOverhead = AesGcm::kNonceSize + AesGcm::kTagSize;

inline void seal(const AesGcm& cipher, const AesGcm::Nonce& nonce, ByteView aad, ByteView plain, MutableByteView box) {
  copy_exactly(nonce, box.first(nonce.size()));
  cipher.seal(nonce, aad, plain, box.from(nonce.size()));
}

inline void open(const AesGcm& cipher, ByteView aad, ByteView box, MutableByteView plain) {
  auto nonce = to_array<AesGcm::kNonceSize>(box.first(AesGcm::kNonceSize));
  cipher.open(nonce, aad, box.from(nonce.size()), plain);
}

}  // namespace cloister::box
