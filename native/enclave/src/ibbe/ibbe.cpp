#include "ibbe/ibbe.h"

#include "crypto/keys.h"
#include "crypto/sha256.h"
#include "ibbe/curve.h"
#include "ibbe/polynomial.h"

namespace cloister::ibbe {
namespace {

// Twice the size of r, so that reducing leaves no measurable bias.
constexpr size_t kWideSize = 64;
constexpr uint8_t kIdentityTopByteMask = 0x3f;

Scalar derive_scalar(const SecretKey& root, std::string_view label) {
  return Scalar::reduce(keys::kdf<kWideSize>(root, "scalar", context(label)));
}

SecretKey broadcast_key(const Gt& shared) { return hkdf::extract(context("broadcast-key"), shared.serialize()); }

std::vector<Scalar> read_identities(ByteView hashes) {
  std::vector<Scalar> identities;
  for (size_t offset = 0; offset < hashes.size(); offset += sizeof(IdentityHash)) {
    ByteView hash = hashes.slice(offset, sizeof(IdentityHash));
    identities.push_back(Scalar::reduce(hash));
    require(*hash.begin() <= kIdentityTopByteMask && !identities.back().is_zero(), Status::kNotAuthentic);
  }
  return identities;
}

}  // namespace

IdentityHash hash_identity(ByteView team, ByteView address, ByteView generation) {
  IdentityHash hash = sha256(context("identity", {team, address, generation}));
  hash[0] &= kIdentityTopByteMask;
  return hash;
}

MasterSecret::MasterSecret(const SecretKey& root)
    : gamma_(derive_scalar(root, "ibbe-gamma")), s_(derive_scalar(root, "ibbe-generator")) {}

Bytes MasterSecret::powers(size_t count) const {
  Writer powers;
  Scalar exponent(1);
  for (size_t i = 0; i < count; i++) {
    powers.raw(FixedBase::generator().times(exponent).serialize());
    exponent = exponent * gamma_;
  }
  return powers.take();
}

UserKey MasterSecret::extract(const IdentityHash& member) const {
  return G2::generator_times(s_ * (gamma_ + Scalar::below_order(member)).inverse()).compress();
}

Broadcast MasterSecret::encrypt(Platform& platform, const std::vector<IdentityHash>& members) const {
  require(!members.empty() && members.size() <= kMaxMembers, Status::kMalformed);
  Scalar k = Scalar::reduce(platform.random<Secret<kWideSize>>());
  require(!k.is_zero(), Status::kPlatformFailed);
  Scalar product = k;
  for (const IdentityHash& member : members) product = product * (gamma_ + Scalar::below_order(member));

  // g is G2's generator raised to s, so s joins each exponent that belongs to g.
  G2 c1 = G2::generator_times(-(s_ * gamma_ * k));
  G1 c2 = FixedBase::generator().times(product);
  return {to_array<sizeof(Header)>(Writer().raw(c1.compress()).raw(c2.compress())),
          broadcast_key(Gt::generator_to(s_ * k))};
}

// With P(x) = ∏(x + H(j)) over the others,
// e(h, g)^k = (e(h^((P(γ) − P(0))/γ), C1) · e(C2, user key))^(1/P(0)).
SecretKey decrypt(ByteView user_key, ByteView header, ByteView others, ByteView powers) {
  size_t count = others.size() / sizeof(IdentityHash);
  require(count < kMaxMembers && others.size() == count * sizeof(IdentityHash) && powers.size() == count * kPowerSize &&
              header.size() == sizeof(Header),
          Status::kNotAuthentic);
  G2 key = G2::decompress(user_key);
  G2 c1 = G2::decompress(header.first(G2::kCompressedSize));
  G1 c2 = G1::decompress(header.from(G2::kCompressedSize));

  Polynomial p = expand(read_identities(others));
  // Raising is cheapest in G1.
  Scalar exponent = p.front().inverse();
  p.erase(p.begin());
  G1 sum = G1::sum_of_multiples(powers, p);
  return broadcast_key(Gt::pair({{sum.times(exponent), c1}, {c2.times(exponent), key}}));
}

}  // namespace cloister::ibbe
