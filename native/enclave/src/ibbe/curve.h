#pragma once

#include "ibbe/scalar.h"

// The three groups of BLS12-381, in the Zcash encoding. A value is always inside its group, and
// any may be a secret. Bytes that are no such point are refused as not authentic.
namespace cloister::ibbe {

class G1 {
 public:
  static constexpr size_t kCompressedSize = 48;
  static constexpr size_t kSerializedSize = 96;

  // A compressed point, and a public factor.
  struct Multiple {
    ByteView point;
    Scalar factor;
  };

  static G1 generator();

  // RFC 9380's hash_to_curve, in the suite BLS12381G1_XMD:SHA-256_SSWU_RO_.
  static G1 hash(std::string_view domain, ByteView message);

  // Refuses the identity too.
  static G1 decompress(ByteView bytes);

  // The points may be secret. Each is checked to be on the curve, and only the sum to be in the group.
  static G1 decompress_sum(const std::vector<Multiple>& multiples);

  // ∑ scalars[i] · points[i] over serialized points, in a time that depends on both. Each point is
  // checked to be on the curve, and only the sum to be in the group, which is what a pairing needs.
  static G1 sum_of_multiples(ByteView points, const std::vector<Scalar>& scalars);

  // In constant time.
  G1 times(const Scalar& scalar) const;
  G1 operator+(const G1& other) const;
  G1 operator-() const;

  Secret<kCompressedSize> compress() const;
  Secret<kSerializedSize> serialize() const;

 private:
  friend class Gt;
  friend class FixedBase;
  G1() = default;

  Wiped<blst_p1> point_;
};

// A public point with a table of its multiples, which halves the time of multiplying it. It takes
// 96 KiB, so keep it off the stack.
class FixedBase {
 public:
  explicit FixedBase(const G1& base);

  static const FixedBase& generator();

  // In constant time.
  G1 times(const Scalar& scalar) const;

 private:
  // d · 16^i times the base, at [i][d].
  std::array<std::array<blst_p1_affine, 16>, 64> multiples_{};
};

class G2 {
 public:
  static constexpr size_t kCompressedSize = 96;

  static G2 generator();

  // In constant time, and in less than half that of `times`.
  static G2 generator_times(const Scalar& scalar);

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
  static constexpr size_t kSize = 576;
  using Pairs = std::vector<std::pair<G1, G2>>;

  // The product of the pairings.
  static Gt pair(const Pairs& pairs);

  // The pairing of the two generators, raised to this. In constant time, and several times quicker than a pairing.
  static Gt generator_to(const Scalar& exponent);

  // Refuses the identity too.
  static Gt deserialize(ByteView bytes);

  // In constant time.
  Gt power(const Scalar& exponent) const;

  Secret<kSize> serialize() const;

 private:
  Gt() = default;

  Wiped<blst_fp12> value_;
};

}  // namespace cloister::ibbe
