#pragma once

#include "crypto/aes_gcm.h"
#include "crypto/x25519.h"

// The benchmarks' baseline: a key wrapped for each recipient, under one ephemeral key for them all.
// It is as lean as such a wrap can be: an agreement, a hash and AES-GCM. Nothing that Cloister
// stores uses it, and its X25519 keys are derived for it alone, so it opens nothing else.
namespace cloister::hybrid {

using Wrapped = ByteArray<SecretKey::size() + AesGcm::kTagSize>;

// A sender's or a recipient's key pair.
class Party {
 public:
  explicit Party(const SecretKey& key);

  const x25519::PublicKey& public_key() const { return public_key_; }

  // The nonce is fixed, so a sender must never wrap two different keys.
  Wrapped wrap(const x25519::PublicKey& recipient, const SecretKey& key) const;

  // Refuses whatever does not open as not authentic.
  SecretKey unwrap(const x25519::PublicKey& sender, const Wrapped& wrapped) const;

 private:
  SecretKey private_key_;
  x25519::PublicKey public_key_;
};

}  // namespace cloister::hybrid
