#include "crypto/x25519.h"

#include <sodium/crypto_scalarmult_curve25519.h>

namespace cloister::x25519 {

PublicKey public_key(const SecretKey& private_key) {
  PublicKey key;
  crypto_scalarmult_curve25519_base(key.data(), private_key.data());
  return key;
}

SecretKey agree(const SecretKey& private_key, const PublicKey& peer) {
  SecretKey shared;
  require(crypto_scalarmult_curve25519(shared.data(), private_key.data(), peer.data()) == 0, Status::kNotAuthentic);
  return shared;
}

}  // namespace cloister::x25519
