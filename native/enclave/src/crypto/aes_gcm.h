#pragma once

#include <intel-ipsec-mb.h>

#include "util/bytes.h"
#include "util/secret.h"

namespace cloister {

// AES-256-GCM under one key. It needs AES-NI, PCLMULQDQ and AVX2, and does not check for them:
// CPUID is illegal in an enclave, so the host does.
class AesGcm {
 public:
  static constexpr size_t kNonceSize = 12;
  static constexpr size_t kTagSize = 16;
  using Nonce = ByteArray<kNonceSize>;

  explicit AesGcm(const SecretKey& key);
  AesGcm(const AesGcm&) = delete;
  AesGcm& operator=(const AesGcm&) = delete;
  ~AesGcm();

  // Fills `sealed` with the ciphertext and the tag. Never repeat a nonce under a key.
  void seal(const Nonce& nonce, ByteView aad, ByteView plain, MutableByteView sealed) const;

  // Fills `plain`, or zeroes it and refuses the input as not authentic.
  void open(const Nonce& nonce, ByteView aad, ByteView sealed, MutableByteView plain) const;

 private:
  // The header aligns this type only if LINUX is defined, and the library assumes that it is.
  alignas(64) gcm_key_data schedule_;
};

}  // namespace cloister
