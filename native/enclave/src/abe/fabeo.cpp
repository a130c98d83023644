#include "abe/fabeo.h"

#include "abe/sharing.h"

// Both schemes are made of the same two halves, one in the key and the other in the ciphertext:
//
//   a policy's half, for x and a base B:   g2^t(j) for each use j, then B^λ(i) · H(label i)^t(use i) for each row i
//   the attributes' half, for u:           g2^u, then H(label)^u for each label
//
// Where the attributes meet the policy, the halves pair to e(B, g2)^(xu).
namespace cloister::abe::fabeo {
namespace {

using ibbe::FixedBase;
using ibbe::G1;
using ibbe::G2;
using ibbe::Gt;
using ibbe::Scalar;

constexpr size_t kG1 = G1::kCompressedSize;
constexpr size_t kG2 = G2::kCompressedSize;

G1 hash(ByteView label) { return G1::hash("CLOISTER-V01-ABE-with-BLS12381G1_XMD:SHA-256_SSWU_RO_", label); }

// No label is empty.
const FixedBase& ciphertext_policy_base() {
  static const FixedBase base(hash({}));
  return base;
}

const FixedBase& key_policy_base() { return FixedBase::generator(); }

size_t half_size(const Terms& terms) {
  return terms.is_policy() ? terms.policy().uses * kG2 + terms.policy().rows.size() * kG1
                           : kG2 + terms.attributes().size() * kG1;
}

// Rows with one label must not share a t: their quotient would be free of it, and give away their shares.
void write_half(SecretWriter& out, const Policy& policy, const FixedBase& base, const Scalar& x, Coins& coins) {
  std::vector<Scalar> t;
  while (t.size() < policy.uses) {
    t.push_back(coins.next());
    out.raw(G2::generator().times(t.back()).compress());
  }
  std::vector<G1> shares = share(policy, base, x, coins);
  for (size_t i = 0; i < shares.size(); i++) {
    const Policy::Row& row = policy.rows[i];
    out.raw((shares[i] + hash(row.label).times(t[row.use])).compress());
  }
}

void write_half(SecretWriter& out, const Attributes& attributes, const Scalar& u) {
  out.raw(G2::generator().times(u).compress());
  for (const Label& label : attributes) out.raw(hash(label).times(u).compress());
}

// The pairs whose product is e(B, g2)^(xu).
Gt::Pairs join(const Policy& policy, ByteView policy_half, const Attributes& attributes, ByteView attributes_half) {
  std::vector<Pick> picks = solve(policy, attributes);
  require(!picks.empty(), Status::kNotAuthentic);
  std::vector<G1::Multiple> rows;
  std::vector<std::vector<G1::Multiple>> labels_by_use(policy.uses);
  for (const Pick& pick : picks) {
    rows.push_back({policy_half.slice(policy.uses * kG2 + pick.row * kG1, kG1), pick.weight});
    labels_by_use[policy.rows[pick.row].use].push_back(
        {attributes_half.slice(kG2 + pick.attribute * kG1, kG1), pick.weight});
  }

  Gt::Pairs pairs{{G1::decompress_sum(rows), G2::decompress(attributes_half.first(kG2))}};
  for (size_t use = 0; use < policy.uses; use++) {
    if (labels_by_use[use].empty()) continue;
    pairs.emplace_back(-G1::decompress_sum(labels_by_use[use]), G2::decompress(policy_half.slice(use * kG2, kG2)));
  }
  return pairs;
}

}  // namespace

SecretBytes generate(const Scalar& alpha, const Terms& terms, Coins& coins) {
  SecretWriter key;
  if (terms.is_policy()) {
    write_half(key, terms.policy(), key_policy_base(), alpha, coins);
  } else {
    Scalar r = coins.next();
    key.raw((G1::generator().times(alpha) + ciphertext_policy_base().times(r)).compress());
    write_half(key, terms.attributes(), r);
  }
  return key.take();
}

size_t ciphertext_size(const Terms& terms) { return (terms.is_policy() ? kG2 : 0) + half_size(terms); }

SecretBytes encrypt(const Terms& terms, const Scalar& s, Coins& coins) {
  SecretWriter ciphertext;
  if (terms.is_policy()) {
    ciphertext.raw(G2::generator().times(s).compress());
    write_half(ciphertext, terms.policy(), ciphertext_policy_base(), s, coins);
  } else {
    write_half(ciphertext, terms.attributes(), s);
  }
  return ciphertext.take();
}

Gt decrypt(const Terms& key_terms, ByteView key, const Terms& terms, ByteView ciphertext) {
  require(key_terms.is_policy() != terms.is_policy() && ciphertext.size() == ciphertext_size(terms) &&
              key.size() == (key_terms.is_policy() ? 0 : kG1) + half_size(key_terms),
          Status::kNotAuthentic);
  if (key_terms.is_policy()) return Gt::pair(join(key_terms.policy(), key, terms.attributes(), ciphertext));

  // e(g1^α · B^r, g2^s) / e(B, g2)^(sr)
  Gt::Pairs pairs = join(terms.policy(), ciphertext.from(kG2), key_terms.attributes(), key.from(kG1));
  for (auto& pair : pairs) pair.first = -pair.first;
  pairs.emplace_back(G1::decompress(key.first(kG1)), G2::decompress(ciphertext.first(kG2)));
  return Gt::pair(pairs);
}

}  // namespace cloister::abe::fabeo
