#pragma once

#include "util/bytes.h"
#include "util/secret.h"

// Ed25519 (RFC 8032).
namespace cloister::ed25519 {

using PublicKey = ByteArray<32>;
using Signature = ByteArray<64>;

class SigningKey {
 public:
  explicit SigningKey(const SecretKey& seed);

  const PublicKey& public_key() const { return public_key_; }
  Signature sign(ByteView message) const;

 private:
  Secret<64> key_pair_;
  PublicKey public_key_;
};

// False too for points of small order and for encodings that are not canonical.
[[nodiscard]] bool verify(const PublicKey& key, ByteView message, const Signature& signature);

}  // namespace cloister::ed25519
