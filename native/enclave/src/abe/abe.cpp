#include "abe/abe.h"

#include "abe/fabeo.h"
#include "crypto/sha256.h"
#include "util/reader.h"

namespace cloister::abe {
namespace {

using ibbe::G1;
using ibbe::G2;
using ibbe::Gt;
using ibbe::Scalar;

Scalar derive_alpha(const SecretKey& key, std::string_view scheme) {
  return Coins(keys::derive(key, context(scheme))).next();
}

Hash binding_of(const Epoch& epoch, const Terms& terms, ByteView c) {
  return sha256(context("abe-binding", {epoch.team, epoch.id, epoch.public_key, terms.encoded(), c}));
}

// Hides a seed, or recovers it.
SecretKey mask(SecretKey seed, const Hash& binding, const Gt& shared) {
  SecretKey pad = hkdf::extract(context("abe-pad", {binding}), shared.serialize());
  for (size_t i = 0; i < seed.size(); i++) seed.data()[i] ^= pad.data()[i];
  return seed;
}

// The points and the masked seed, which the seed and the binding decide wholly. They stay secret
// until they are known to be the ones that a reader was given.
SecretBytes encapsulate(const Epoch& epoch, const Terms& terms, const Hash& binding, const SecretKey& seed) {
  Gt public_key = Gt::deserialize(ByteView(epoch.public_key).slice(terms.is_policy() ? 0 : Gt::kSize, Gt::kSize));
  Coins coins(keys::derive(seed, context("abe-coins", {binding})));
  Scalar s = coins.next();
  return SecretWriter().raw(fabeo::encrypt(terms, s, coins)).raw(mask(seed, binding, public_key.power(s))).take();
}

}  // namespace

MasterSecret::MasterSecret(const SecretKey& key)
    : ciphertext_policy_(derive_alpha(key, "abe-ciphertext-policy")),
      key_policy_(derive_alpha(key, "abe-key-policy")) {}

PublicKey MasterSecret::public_key() const {
  auto of = [](const Scalar& alpha) { return Gt::pair({{G1::generator().times(alpha), G2::generator()}}).serialize(); };
  return to_array<sizeof(PublicKey)>(Writer().raw(of(ciphertext_policy_)).raw(of(key_policy_)));
}

SecretBytes MasterSecret::issue(Platform& platform, const Terms& terms) const {
  Coins coins(platform.random<SecretKey>());
  const Scalar& alpha = terms.is_policy() ? key_policy_ : ciphertext_policy_;
  return SecretWriter().bytes(terms.encoded()).raw(fabeo::generate(alpha, terms, coins)).take();
}

Bytes seal(Platform& platform, const Epoch& epoch, const Terms& terms, ByteView c, const SecretKey& key) {
  Hash binding = binding_of(epoch, terms, c);
  auto seed = platform.random<SecretKey>();
  return Writer()
      .raw(encapsulate(epoch, terms, binding, seed))
      .raw(keys::wrap(platform, seed, context("abe-key", {binding}), key))
      .take();
}

SecretKey unseal(ByteView user_key, const Epoch& epoch, const Terms& terms, ByteView c, ByteView sealed) {
  size_t points_size = fabeo::ciphertext_size(terms);
  require(sealed.size() == points_size + SecretKey::size() + sizeof(keys::Wrapped), Status::kNotAuthentic);
  ByteView capsule = sealed.first(points_size + SecretKey::size());
  Reader key(user_key);
  Terms key_terms(key.bytes());

  Hash binding = binding_of(epoch, terms, c);
  Gt shared = fabeo::decrypt(key_terms, key.rest(), terms, capsule.first(points_size));
  SecretKey seed = mask(SecretKey(capsule.from(points_size)), binding, shared);
  require(equal_in_constant_time(encapsulate(epoch, terms, binding, seed), capsule), Status::kNotAuthentic);
  return keys::unwrap(seed, context("abe-key", {binding}), sealed.from(capsule.size()));
}

}  // namespace cloister::abe
