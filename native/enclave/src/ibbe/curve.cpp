#include "ibbe/curve.h"

namespace cloister::ibbe {
namespace {

// Given fewer points, blst builds tables of up to 70 KiB on the stack, which is small in an enclave.
constexpr size_t kFewestPippengerPoints = 32;
constexpr uint8_t kEncodingFlags = 0xe0;

// The flags are refused here because blst would take a compressed point, and ignore the rest.
blst_p1_affine curve_point(ByteView serialized) {
  blst_p1_affine point;
  require((*serialized.begin() & kEncodingFlags) == 0 && blst_p1_deserialize(&point, serialized.data()) == BLST_SUCCESS,
          Status::kNotAuthentic);
  return point;
}

}  // namespace

G1 G1::generator() {
  G1 result;
  blst_p1_from_affine(&result.point_, blst_p1_affine_generator());
  return result;
}

G1 G1::decompress(ByteView bytes) {
  Wiped<blst_p1_affine> affine;
  require(bytes.size() == kCompressedSize && blst_p1_uncompress(&affine, bytes.data()) == BLST_SUCCESS &&
              !blst_p1_affine_is_inf(&affine) && blst_p1_affine_in_g1(&affine),
          Status::kNotAuthentic);
  G1 result;
  blst_p1_from_affine(&result.point_, &affine);
  return result;
}

G1 G1::sum_of_multiples(ByteView points, const std::vector<Scalar>& scalars) {
  size_t count = std::max(scalars.size(), kFewestPippengerPoints);
  std::vector<blst_p1_affine> bases(count, *blst_p1_affine_generator());
  std::vector<blst_scalar> multipliers(count);
  for (size_t i = 0; i < scalars.size(); i++) {
    bases[i] = curve_point(points.slice(i * kSerializedSize, kSerializedSize));
    multipliers[i] = scalars[i].little_endian();
  }

  // To blst, a null second pointer says that the first one leads to an array.
  const blst_p1_affine* base_list[] = {bases.data(), nullptr};
  const uint8_t* multiplier_list[] = {reinterpret_cast<uint8_t*>(multipliers.data()), nullptr};
  std::vector<limb_t> scratch(blst_p1s_mult_pippenger_scratch_sizeof(count) / sizeof(limb_t));
  G1 sum;
  blst_p1s_mult_pippenger(&sum.point_, base_list, count, multiplier_list, Scalar::kBits, scratch.data());
  require(blst_p1_in_g1(&sum.point_), Status::kNotAuthentic);
  return sum;
}

G1 G1::times(const Scalar& scalar) const {
  G1 result;
  blst_p1_mult(&result.point_, &point_, scalar.little_endian().b, Scalar::kBits);
  return result;
}

Secret<G1::kCompressedSize> G1::compress() const {
  Secret<kCompressedSize> bytes;
  blst_p1_compress(bytes.data(), &point_);
  return bytes;
}

Secret<G1::kSerializedSize> G1::serialize() const {
  Secret<kSerializedSize> bytes;
  blst_p1_serialize(bytes.data(), &point_);
  return bytes;
}

G2 G2::generator() {
  G2 result;
  blst_p2_from_affine(&result.point_, blst_p2_affine_generator());
  return result;
}

G2 G2::decompress(ByteView bytes) {
  Wiped<blst_p2_affine> affine;
  require(bytes.size() == kCompressedSize && blst_p2_uncompress(&affine, bytes.data()) == BLST_SUCCESS &&
              !blst_p2_affine_is_inf(&affine) && blst_p2_affine_in_g2(&affine),
          Status::kNotAuthentic);
  G2 result;
  blst_p2_from_affine(&result.point_, &affine);
  return result;
}

G2 G2::times(const Scalar& scalar) const {
  G2 result;
  blst_p2_mult(&result.point_, &point_, scalar.little_endian().b, Scalar::kBits);
  return result;
}

Secret<G2::kCompressedSize> G2::compress() const {
  Secret<kCompressedSize> bytes;
  blst_p2_compress(bytes.data(), &point_);
  return bytes;
}

// One Miller loop for each pair: only then does blst provide for the identity, which is the sum of
// powers for a set of one.
Gt Gt::pair(std::initializer_list<std::pair<G1, G2>> pairs) {
  Gt product;
  static_cast<blst_fp12&>(product.value_) = *blst_fp12_one();
  for (const auto& [p, q] : pairs) {
    Wiped<blst_p1_affine> p_affine;
    Wiped<blst_p2_affine> q_affine;
    Wiped<blst_fp12> loop;
    blst_p1_to_affine(&p_affine, &p.point_);
    blst_p2_to_affine(&q_affine, &q.point_);
    blst_miller_loop(&loop, &q_affine, &p_affine);
    blst_fp12_mul(&product.value_, &product.value_, &loop);
  }
  blst_final_exp(&product.value_, &product.value_);
  return product;
}

Secret<576> Gt::serialize() const {
  Secret<576> bytes;
  blst_bendian_from_fp12(bytes.data(), &value_);
  return bytes;
}

}  // namespace cloister::ibbe
