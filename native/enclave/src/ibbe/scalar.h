#pragma once

#include <blst.h>

#include "ibbe/wiped.h"

namespace cloister::ibbe {

// An integer modulo r, the order of the groups. Every operation takes constant time.
class Scalar {
 public:
  static constexpr size_t kBits = 255;

  Scalar() = default;

  explicit Scalar(uint64_t small) {
    const uint64_t limbs[4] = {small};
    blst_fr_from_uint64(&value_, limbs);
  }

  // A big-endian integer of any length.
  static Scalar reduce(ByteView integer) {
    Wiped<blst_scalar> reduced;
    blst_scalar_from_be_bytes(&reduced, integer.data(), integer.size());
    return of(blst_fr_from_scalar, &reduced);
  }

  // A big-endian integer that the caller knows to be below r. It takes a third of the time of `reduce`.
  static Scalar below_order(const ByteArray<32>& integer) {
    Wiped<blst_scalar> scalar;
    blst_scalar_from_bendian(&scalar, integer.data());
    return of(blst_fr_from_scalar, &scalar);
  }

  Scalar operator+(const Scalar& other) const { return of(blst_fr_add, &value_, &other.value_); }
  Scalar operator-(const Scalar& other) const { return of(blst_fr_sub, &value_, &other.value_); }
  Scalar operator*(const Scalar& other) const { return of(blst_fr_mul, &value_, &other.value_); }
  Scalar operator-() const { return Scalar() - *this; }

  // Zero for zero.
  Scalar inverse() const { return of(blst_fr_inverse, &value_); }

  bool is_zero() const { return (value_.l[0] | value_.l[1] | value_.l[2] | value_.l[3]) == 0; }

  Wiped<blst_scalar> little_endian() const {
    Wiped<blst_scalar> bytes;
    blst_scalar_from_fr(&bytes, &value_);
    return bytes;
  }

  // Gentleman and Sande's butterfly: (a, b) becomes (a + b, (a − b)·w).
  static void split(Scalar& a, Scalar& b, const Scalar& w) { blst_fr_gs_bfly(&a.value_, &b.value_, &w.value_); }

  // Cooley and Tukey's butterfly: (a, b) becomes (a + b·w, a − b·w).
  static void join(Scalar& a, Scalar& b, const Scalar& w) { blst_fr_ct_bfly(&a.value_, &b.value_, &w.value_); }

 private:
  template <typename Function, typename... Arguments>
  static Scalar of(Function function, Arguments... arguments) {
    Scalar result;
    function(&result.value_, arguments...);
    return result;
  }

  Wiped<blst_fr> value_;
};

}  // namespace cloister::ibbe
