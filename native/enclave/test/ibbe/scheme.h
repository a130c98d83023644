#pragma once

#include "crypto/keys.h"
#include "ibbe/curve.h"
#include "ibbe/ibbe.h"
#include "ibbe/polynomial.h"
#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister::ibbe {

using Members = std::vector<IdentityHash>;

inline Scalar evaluate(const Polynomial& p, const Scalar& x) {
  Scalar value;
  for (size_t i = p.size(); i-- > 0;) value = value * x + p[i];
  return value;
}

// One team's master secret, and people to encrypt to.
class Scheme : public testing::Test {
 protected:
  Members people(size_t count) {
    Members members;
    while (members.size() < count) members.push_back(person());
    return members;
  }

  IdentityHash person() { return hash_identity({}, platform.random_bytes(8), {}); }

  static Bytes all_but(const Members& members, size_t index) {
    Writer others;
    for (size_t i = 0; i < members.size(); i++) {
      if (i != index) others.raw(members[i]);
    }
    return others.take();
  }

  std::string decrypt_as(const Members& members, size_t index, const Header& header) {
    return to_hex(
        decrypt(master.extract(members[index]), header, all_but(members, index), master.powers(members.size() - 1)));
  }

  // γ or s, as docs/formats.md derives them.
  Scalar secret(std::string_view label) const { return Scalar::reduce(keys::kdf<64>(root, "scalar", context(label))); }

  TestPlatform platform;
  SecretKey root = platform.random<SecretKey>();
  MasterSecret master{root};
};

}  // namespace cloister::ibbe
