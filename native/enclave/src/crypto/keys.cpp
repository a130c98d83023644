#include "crypto/keys.h"

namespace cloister::keys {
namespace {

SecretKey agreement_key(const SecretKey& key) { return kdf(key, "x25519", {}); }

}  // namespace

SecretKey derive(const SecretKey& key, ByteView c) { return kdf(key, "derive", c); }

Commitment commit(const SecretKey& key, ByteView c) { return to_array<32>(kdf(key, "commit", c)); }

Wrapped wrap(Platform& platform, const SecretKey& wrapping_key, ByteView c, const SecretKey& key) {
  Wrapped wrapped;
  box::seal(AesGcm(kdf(wrapping_key, "wrap", c)), platform.random<AesGcm::Nonce>(), {}, key, wrapped);
  return wrapped;
}

SecretKey unwrap(const SecretKey& wrapping_key, ByteView c, ByteView wrapped) {
  require(wrapped.size() == sizeof(Wrapped), Status::kNotAuthentic);
  SecretKey key;
  box::open(AesGcm(kdf(wrapping_key, "wrap", c)), {}, wrapped, key);
  return key;
}

Bytes encrypt(Platform& platform, const SecretKey& key, ByteView c, ByteView data) {
  Bytes box(data.size() + box::kOverhead);
  box::seal(AesGcm(kdf(key, "encrypt", c)), platform.random<AesGcm::Nonce>(), {}, data, box);
  return box;
}

SecretBytes decrypt(const SecretKey& key, ByteView c, ByteView box) {
  require(box.size() >= box::kOverhead, Status::kNotAuthentic);
  SecretBytes data(box.size() - box::kOverhead);
  box::open(AesGcm(kdf(key, "encrypt", c)), {}, box, data);
  return data;
}

PublicKeys public_keys(const SecretKey& key) {
  return to_array<sizeof(PublicKeys)>(
      Writer().raw(x25519::public_key(agreement_key(key))).raw(signing_key(key).public_key()));
}

ed25519::SigningKey signing_key(const SecretKey& key) { return ed25519::SigningKey(kdf(key, "ed25519", {})); }

x25519::PublicKey recipient(const PublicKeys& keys) { return to_array<32>(ByteView(keys).first(32)); }

Bytes seal(Platform& platform, const x25519::PublicKey& recipient, ByteView c, ByteView message) {
  return hpke::seal(platform, recipient, c, {}, message);
}

SecretBytes unseal(const SecretKey& key, ByteView c, ByteView sealed) {
  return hpke::open(agreement_key(key), c, {}, sealed);
}

}  // namespace cloister::keys
