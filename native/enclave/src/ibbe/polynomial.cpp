#include "ibbe/polynomial.h"

namespace cloister::ibbe {
namespace {

// Up to here, multiplying by one factor at a time is faster than transforming.
constexpr size_t kMostDirectTerms = 32;

// 7^((r − 1)/2^32), a root of unity of order 2^32.
constexpr uint64_t kRootOrder = uint64_t{1} << 32;
constexpr ByteArray<32> kRootOfUnity = {0x16, 0xa2, 0xa1, 0x9e, 0xdf, 0xe8, 0x1f, 0x20, 0xd0, 0x9b, 0x68,
                                        0x19, 0x22, 0xc8, 0x13, 0xb4, 0xb6, 0x36, 0x83, 0x50, 0x8c, 0x22,
                                        0x80, 0xb9, 0x38, 0x29, 0x97, 0x1f, 0x43, 0x9f, 0x0d, 0x2b};

size_t power_of_two_from(size_t least) {
  size_t power = 1;
  while (power < least) power *= 2;
  return power;
}

// The number-theoretic transform, for each size that is a power of two up to the given one.
// Values stand in bit-reversed order, which a pointwise product does not mind.
class Transform {
 public:
  explicit Transform(size_t largest) : roots_(largest, Scalar(1)) {
    Scalar root = Scalar::reduce(kRootOfUnity);
    for (uint64_t order = kRootOrder; order > largest; order /= 2) root = root * root;
    for (size_t i = 1; i < largest; i++) roots_[i] = roots_[i - 1] * root;
  }

  void forward(Polynomial& p) const {
    for (size_t half = p.size() / 2; half > 0; half /= 2) {
      for_each_pair(p, half, [&](Scalar& a, Scalar& b, size_t exponent) { Scalar::split(a, b, roots_[exponent]); });
    }
  }

  // Undoes `forward`, but for a factor of the size.
  void backward(Polynomial& p) const {
    for (size_t half = 1; half < p.size(); half *= 2) {
      for_each_pair(p, half, [&](Scalar& a, Scalar& b, size_t exponent) {
        Scalar::join(a, b, roots_[exponent == 0 ? 0 : roots_.size() - exponent]);
      });
    }
  }

 private:
  template <typename Butterfly>
  void for_each_pair(Polynomial& p, size_t half, Butterfly butterfly) const {
    size_t stride = roots_.size() / (2 * half);
    for (size_t block = 0; block < p.size(); block += 2 * half) {
      for (size_t i = 0; i < half; i++) butterfly(p[block + i], p[block + half + i], i * stride);
    }
  }

  std::vector<Scalar> roots_;
};

// The product is taken modulo x^size − 1. Its leading coefficient is known to be 1, so the size
// need only reach the degree: if they are equal, that 1 has wrapped round onto the constant.
Polynomial multiply_monic(Polynomial a, Polynomial b, const Transform& transform) {
  size_t degree = a.size() + b.size() - 2;
  size_t size = power_of_two_from(degree);
  for (Polynomial* factor : {&a, &b}) {
    factor->resize(size);
    transform.forward(*factor);
  }
  Scalar scale = Scalar(size).inverse();
  for (size_t i = 0; i < size; i++) a[i] = a[i] * b[i] * scale;
  transform.backward(a);
  if (size == degree) a.front() = a.front() - Scalar(1);
  a.resize(degree + 1, Scalar(1));
  return a;
}

Polynomial expand_directly(const Scalar* terms, size_t count) {
  Polynomial p(count + 1, Scalar(1));
  for (size_t degree = 0; degree < count; degree++) {
    for (size_t i = degree; i > 0; i--) p[i] = p[i] * terms[degree] + p[i - 1];
    p[0] = p[0] * terms[degree];
  }
  return p;
}

Polynomial expand_by_halves(const Scalar* terms, size_t count, const Transform& transform) {
  if (count <= kMostDirectTerms) return expand_directly(terms, count);
  size_t half = count / 2;
  return multiply_monic(expand_by_halves(terms, half, transform),
                        expand_by_halves(terms + half, count - half, transform), transform);
}

}  // namespace

Polynomial expand(const std::vector<Scalar>& terms) {
  return expand_by_halves(terms.data(), terms.size(), Transform(power_of_two_from(terms.size())));
}

}  // namespace cloister::ibbe
