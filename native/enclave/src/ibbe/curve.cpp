#include "ibbe/curve.h"

#include "util/reader.h"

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

// The entry for the scalar's i-th hexadecimal digit. It reads them all, so that no address depends on the digit.
template <typename Struct, typename Entry>
Wiped<Struct> select(const std::array<Entry, 16>& table, const blst_scalar& scalar, size_t i) {
  size_t digit = scalar.b[i / 2] >> 4 * (i % 2) & 15;
  Wiped<Struct> chosen;
  auto* to = reinterpret_cast<limb_t*>(&chosen);
  for (size_t d = 0; d < table.size(); d++) {
    limb_t mask = 0 - (((d ^ digit) - 1) >> 63);
    // Keeps the compiler from seeing that the mask has two values, and branching on it.
    asm("" : "+r"(mask));
    const auto* from = reinterpret_cast<const limb_t*>(&table[d]);
    for (size_t j = 0; j < sizeof(Struct) / sizeof(limb_t); j++) to[j] |= from[j] & mask;
  }
  return chosen;
}

// Puts d · 16^i times the base at [i][d]. The entry for 0 stays all zeros, which is blst's identity.
template <auto add, auto to_affine, typename Table, typename Point>
void tabulate(Table& table, const Point& base) {
  Point step = base;
  for (auto& row : table) {
    std::array<Point, 15> points{step};
    for (size_t d = 1; d < points.size(); d++) add(&points[d], &points[d - 1], &step);
    const Point* list[] = {points.data(), nullptr};
    to_affine(&row[1], list, points.size());
    add(&step, &step, &points.back());
  }
}

// Adds the scalar times the table's base to the sum, in constant time.
template <typename Affine, auto add_affine, typename Table, typename Point>
void add_multiple(Point& sum, const Table& table, const Scalar& scalar) {
  Wiped<blst_scalar> digits = scalar.little_endian();
  for (size_t i = 0; i < table.size(); i++) {
    Wiped<Affine> term = select<Affine>(table[i], digits, i);
    add_affine(&sum, &sum, &term);
  }
}

}  // namespace

G1 G1::generator() {
  G1 result;
  blst_p1_from_affine(&result.point_, blst_p1_affine_generator());
  return result;
}

G1 G1::hash(std::string_view domain, ByteView message) {
  G1 result;
  blst_hash_to_g1(&result.point_, message.data(), message.size(), as_bytes(domain).data(), domain.size());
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

G1 G1::decompress_sum(const std::vector<Multiple>& multiples) {
  G1 sum;
  for (const auto& [bytes, factor] : multiples) {
    Wiped<blst_p1_affine> affine;
    require(bytes.size() == kCompressedSize && blst_p1_uncompress(&affine, bytes.data()) == BLST_SUCCESS,
            Status::kNotAuthentic);
    G1 term;
    blst_p1_from_affine(&term.point_, &affine);
    sum = sum + ((factor - Scalar(1)).is_zero() ? term : term.times(factor));
  }
  require(blst_p1_in_g1(&sum.point_), Status::kNotAuthentic);
  return sum;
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

G1 G1::operator+(const G1& other) const {
  G1 sum;
  blst_p1_add_or_double(&sum.point_, &point_, &other.point_);
  return sum;
}

G1 G1::operator-() const {
  G1 negated = *this;
  blst_p1_cneg(&negated.point_, true);
  return negated;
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

FixedBase::FixedBase(const G1& base) {
  tabulate<blst_p1_add_or_double, blst_p1s_to_affine>(multiples_, static_cast<const blst_p1&>(base.point_));
}

const FixedBase& FixedBase::generator() {
  static const FixedBase base(G1::generator());
  return base;
}

G1 FixedBase::times(const Scalar& scalar) const {
  G1 sum;
  add_multiple<blst_p1_affine, blst_p1_add_or_double_affine>(sum.point_, multiples_, scalar);
  return sum;
}

G2 G2::generator() {
  G2 result;
  blst_p2_from_affine(&result.point_, blst_p2_affine_generator());
  return result;
}

G2 G2::generator_times(const Scalar& scalar) {
  static const auto table = [] {
    std::vector<std::array<blst_p2_affine, 16>> rows(2 * sizeof(blst_scalar));
    tabulate<blst_p2_add_or_double, blst_p2s_to_affine>(rows, *blst_p2_generator());
    return rows;
  }();

  G2 sum;
  add_multiple<blst_p2_affine, blst_p2_add_or_double_affine>(sum.point_, table, scalar);
  return sum;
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

// blst's joint Miller loop does not provide for the identity, whose pairings are 1 anyway.
Gt Gt::pair(const Pairs& pairs) {
  std::vector<Wiped<blst_p1_affine>> ps;
  std::vector<Wiped<blst_p2_affine>> qs;
  for (const auto& [p, q] : pairs) {
    if (blst_p1_is_inf(&p.point_) || blst_p2_is_inf(&q.point_)) continue;
    blst_p1_to_affine(&ps.emplace_back(), &p.point_);
    blst_p2_to_affine(&qs.emplace_back(), &q.point_);
  }
  const blst_p1_affine* p_list[] = {ps.data(), nullptr};
  const blst_p2_affine* q_list[] = {qs.data(), nullptr};
  Gt product;
  static_cast<blst_fp12&>(product.value_) = *blst_fp12_one();
  if (!ps.empty()) blst_miller_loop_n(&product.value_, q_list, p_list, ps.size());
  blst_final_exp(&product.value_, &product.value_);
  return product;
}

Gt Gt::generator_to(const Scalar& exponent) {
  // The generator to the d · 16^i, at [i][d].
  static const auto table = [] {
    std::vector<std::array<blst_fp12, 16>> rows(2 * sizeof(blst_scalar));
    Gt step = pair({{G1::generator(), G2::generator()}});
    for (auto& row : rows) {
      row[0] = *blst_fp12_one();
      for (size_t d = 1; d < row.size(); d++) blst_fp12_mul(&row[d], &row[d - 1], &step.value_);
      blst_fp12_mul(&step.value_, &row.back(), &row[1]);
    }
    return rows;
  }();

  Wiped<blst_scalar> digits = exponent.little_endian();
  Gt result;
  result.value_ = select<blst_fp12>(table[0], digits, 0);
  for (size_t i = 1; i < table.size(); i++) {
    Wiped<blst_fp12> factor = select<blst_fp12>(table[i], digits, i);
    blst_fp12_mul(&result.value_, &result.value_, &factor);
  }
  return result;
}

Gt Gt::deserialize(ByteView bytes) {
  require(bytes.size() == kSize, Status::kNotAuthentic);
  Gt result;
  Reader in(bytes);
  for (size_t i = 0; i < 3; i++) {
    for (blst_fp6& half : result.value_.fp6) {
      for (blst_fp& part : half.fp2[i].fp) blst_fp_from_bendian(&part, in.raw(sizeof part).data());
    }
  }
  require(equal(result.serialize(), bytes) && blst_fp12_in_group(&result.value_) && !blst_fp12_is_one(&result.value_),
          Status::kNotAuthentic);
  return result;
}

// blst has no such function. This one takes four bits at a time, whatever they are.
Gt Gt::power(const Scalar& exponent) const {
  std::array<Wiped<blst_fp12>, 16> powers;
  static_cast<blst_fp12&>(powers[0]) = *blst_fp12_one();
  for (size_t i = 1; i < powers.size(); i++) blst_fp12_mul(&powers[i], &powers[i - 1], &value_);

  Wiped<blst_scalar> digits = exponent.little_endian();
  Gt result;
  result.value_ = powers[0];
  for (size_t i = 2 * sizeof digits.b; i-- > 0;) {
    for (int bit = 0; bit < 4; bit++) blst_fp12_cyclotomic_sqr(&result.value_, &result.value_);
    Wiped<blst_fp12> factor = select<blst_fp12>(powers, digits, i);
    blst_fp12_mul(&result.value_, &result.value_, &factor);
  }
  return result;
}

Secret<Gt::kSize> Gt::serialize() const {
  Secret<kSize> bytes;
  blst_bendian_from_fp12(bytes.data(), &value_);
  return bytes;
}

}  // namespace cloister::ibbe
