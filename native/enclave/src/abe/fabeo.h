#pragma once

#include "abe/coins.h"
#include "abe/terms.h"
#include "ibbe/curve.h"

// FABEO (Riepel and Wee, CCS 2022) on BLS12-381, as docs/formats.md gives it. The form of the terms
// picks the scheme: a ciphertext with a policy is ciphertext-policy, and a key with one is key-policy.
// This withstands chosen plaintexts only, so use it through abe/abe.h.
namespace cloister::abe::fabeo {

// The points of a key. Coins must never serve twice.
SecretBytes generate(const ibbe::Scalar& alpha, const Terms& terms, Coins& coins);

size_t ciphertext_size(const Terms& terms);

// The points of a ciphertext that hides e(g1, g2)^(αs).
SecretBytes encrypt(const Terms& terms, const ibbe::Scalar& s, Coins& coins);

// e(g1, g2)^(αs). Refuses as not authentic terms that do not match, and points outside their groups.
ibbe::Gt decrypt(const Terms& key_terms, ByteView key, const Terms& terms, ByteView ciphertext);

}  // namespace cloister::abe::fabeo
