#pragma once

#include "abe/terms.h"
#include "ibbe/scalar.h"
#include "platform/platform.h"

// Sealing a key to a policy or to attributes: FABEO under the Fujisaki-Okamoto transform, which
// withstands chosen ciphertexts. A sealed key opens under its own epoch, terms and context alone.
namespace cloister::abe {

// e(g1, g2)^α of the ciphertext-policy scheme, then that of the key-policy scheme.
using PublicKey = ByteArray<2 * 576>;

// The public side of one attribute epoch. The caller has verified that the three belong together.
struct Epoch {
  ByteArray<32> team;
  ByteArray<32> id;
  PublicKey public_key;
};

// One epoch's α for each scheme. It is cheap to make, and no branch or address depends on either.
class MasterSecret {
 public:
  // Each epoch needs a key of its own.
  explicit MasterSecret(const SecretKey& key);

  PublicKey public_key() const;

  // A user's key, which holds its terms. Each has randomness of its own, so that no two combine.
  // Seal it to a device: whoever sees it can use it.
  SecretBytes issue(Platform& platform, const Terms& terms) const;

 private:
  ibbe::Scalar ciphertext_policy_;
  ibbe::Scalar key_policy_;
};

// `c` is an encoded context. Refuses an invalid public key as not authentic.
Bytes seal(Platform& platform, const Epoch& epoch, const Terms& terms, ByteView c, const SecretKey& key);

// Refuses whatever does not open as not authentic, or as malformed if the user's key does not parse.
// All who open one sealed key get the same.
SecretKey unseal(ByteView user_key, const Epoch& epoch, const Terms& terms, ByteView c, ByteView sealed);

}  // namespace cloister::abe
