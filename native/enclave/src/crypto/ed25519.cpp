#include "crypto/ed25519.h"

#include <sodium/crypto_sign_ed25519.h>

namespace cloister::ed25519 {

SigningKey::SigningKey(const SecretKey& seed) {
  crypto_sign_ed25519_seed_keypair(public_key_.data(), key_pair_.data(), seed.data());
}

Signature SigningKey::sign(ByteView message) const {
  Signature signature;
  crypto_sign_ed25519_detached(signature.data(), nullptr, message.data(), message.size(), key_pair_.data());
  return signature;
}

bool verify(const PublicKey& key, ByteView message, const Signature& signature) {
  return crypto_sign_ed25519_verify_detached(signature.data(), message.data(), message.size(), key.data()) == 0;
}

}  // namespace cloister::ed25519
