#pragma once

#include "ibbe/scalar.h"
#include "platform/platform.h"

// Delerablée's identity-based broadcast encryption on BLS12-381, as docs/formats.md gives it.
namespace cloister::ibbe {

constexpr size_t kMaxMembers = 4000;
constexpr size_t kPowerSize = 96;

// H(u), big-endian.
using IdentityHash = ByteArray<32>;
using UserKey = Secret<96>;
// C1, then C2.
using Header = ByteArray<144>;

IdentityHash hash_identity(ByteView team, ByteView address, ByteView generation);

struct Broadcast {
  Header header;
  SecretKey key;
};

// γ and s. It is cheap to make, and no branch or address depends on either.
class MasterSecret {
 public:
  explicit MasterSecret(const SecretKey& root);

  // h^(γ^i) for i below `count`, uncompressed.
  Bytes powers(size_t count = kMaxMembers) const;

  UserKey extract(const IdentityHash& member) const;

  // Encrypts a new key to 1 to kMaxMembers distinct members, in any order. There is no way to add
  // one to a header: two headers under one k give their key to every holder of a user key.
  Broadcast encrypt(Platform& platform, const std::vector<IdentityHash>& members) const;

 private:
  Scalar gamma_;
  Scalar s_;
};

// The key of a broadcast. `others` is H(u) of each other member, and `powers` the first as many.
// Input that is malformed, or holds an invalid point, is refused as not authentic. Someone outside
// the set gets a key that opens nothing.
SecretKey decrypt(ByteView user_key, ByteView header, ByteView others, ByteView powers);

}  // namespace cloister::ibbe
