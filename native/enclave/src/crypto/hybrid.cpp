#include "crypto/hybrid.h"

#include "crypto/keys.h"
#include "crypto/sha256.h"

namespace cloister::hybrid {
namespace {

SecretKey wrapping_key(const SecretKey& agreed, const x25519::PublicKey& sender, const x25519::PublicKey& recipient) {
  Hash hash = sha256(context("hybrid", {agreed, sender, recipient}));
  SecretKey key(hash);
  wipe(hash.data(), hash.size());
  return key;
}

}  // namespace

Party::Party(const SecretKey& key)
    : private_key_(keys::kdf(key, "hybrid-x25519", {})), public_key_(x25519::public_key(private_key_)) {}

Wrapped Party::wrap(const x25519::PublicKey& recipient, const SecretKey& key) const {
  Wrapped wrapped;
  AesGcm(wrapping_key(x25519::agree(private_key_, recipient), public_key_, recipient)).seal({}, {}, key, wrapped);
  return wrapped;
}

SecretKey Party::unwrap(const x25519::PublicKey& sender, const Wrapped& wrapped) const {
  SecretKey key;
  AesGcm(wrapping_key(x25519::agree(private_key_, sender), sender, public_key_)).open({}, {}, wrapped, key);
  return key;
}

}  // namespace cloister::hybrid
