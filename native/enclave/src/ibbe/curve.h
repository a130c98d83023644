#pragma once

#include <initializer_list>

#include "ibbe/scalar.h"

// The three groups of BLS12-381, in the Zcash encoding. A value is always inside its group, and
// any may be a secret. Bytes that are no such point are refused as not authentic.
namespace cloister::ibbe {

class G1 {
 public:
  static constexpr size_t kCompressedSize = 48;
  static constexpr size_t kSerializedSize = 96;

  static G1 generator();

  // Refuses the identity too.
  static G1 decompress(ByteView bytes);

  // ∑ scalars[i] · points[i] over serialized points, in a time that depends on both. Each point is
  // checked to be on the curve, and only the sum to be in the group, which is what a pairing needs.
  static G1 sum_of_multiples(ByteView points, const std::vector<Scalar>& scalars);

  // In constant time.
  G1 times(const Scalar& scalar) const;

  Secret<kCompressedSize> compress() const;
  Secret<kSerializedSize> serialize() const;

 private:
  friend class Gt;
  G1() = default;

  Wiped<blst_p1> point_;
};

class G2 {
 public:
  static constexpr size_t kCompressedSize = 96;

  static G2 generator();

  // Refuses the identity too.
  static G2 decompress(ByteView bytes);

  // In constant time.
  G2 times(const Scalar& scalar) const;

  Secret<kCompressedSize> compress() const;

 private:
  friend class Gt;
  G2() = default;

  Wiped<blst_p2> point_;
};

class Gt {
 public:
  // The product of the pairings.
  static Gt pair(std::initializer_list<std::pair<G1, G2>> pairs);

  Secret<576> serialize() const;

 private:
  Gt() = default;

  Wiped<blst_fp12> value_;
};

}  // namespace cloister::ibbe
