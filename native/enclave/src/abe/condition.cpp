#include "abe/condition.h"

#include "util/text.h"
#include "util/writer.h"

namespace cloister::abe {
namespace {

constexpr size_t kMaxNameSize = 64;
constexpr size_t kMaxTextSize = 128;
constexpr size_t kWidthBits = 7;

bool is_name(ByteView name) {
  auto is_letter = [](uint8_t c) { return c >= 'a' && c <= 'z'; };
  auto fits = [&](uint8_t c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == '.'; };
  auto is = [&](std::string_view keyword) { return equal(name, as_bytes(keyword)); };
  return !name.empty() && name.size() <= kMaxNameSize && is_letter(*name.begin()) &&
         std::all_of(name.begin(), name.end(), fits) && !is("and") && !is("or") && !is("of");
}

void append_low_bits(Bytes& bits, uint64_t value, size_t count) {
  while (count-- > 0) bits.push_back((value >> count & 1) != 0 ? '1' : '0');
}

// The number's width, then its bits below the highest. These strings sort as their numbers do, and
// none starts another. A small number has few prefixes, so it costs far less than its 64 bits would.
Bytes bits_of(uint64_t number) {
  size_t width = 0;
  for (uint64_t rest = number; rest != 0; rest >>= 1) width++;
  Bytes bits;
  append_low_bits(bits, width, kWidthBits);
  append_low_bits(bits, number, width == 0 ? 0 : width - 1);
  return bits;
}

Label label(Relation relation, ByteView name, ByteView value) {
  return Writer().u8(static_cast<uint8_t>(relation)).u8(static_cast<uint8_t>(name.size())).raw(name).raw(value).take();
}

// The prefixes of `bound` and of all that lies beyond it: above if `outward` is '1', and below if it is '0'.
std::vector<Label> range(ByteView name, uint64_t bound, uint8_t outward) {
  Bytes bits = bits_of(bound);
  while (bits.size() > 1 && bits.back() != outward) bits.pop_back();
  std::vector<Label> labels;
  for (size_t i = 0; i < bits.size(); i++) {
    if (bits[i] == outward) continue;
    labels.push_back(label(Relation::kEqual, name, Writer().raw(ByteView(bits).first(i)).u8(outward)));
  }
  labels.push_back(label(Relation::kEqual, name, bits));
  return labels;
}

}  // namespace

Condition Condition::read(uint8_t relation, Reader& in) {
  Condition condition{static_cast<Relation>(relation), in.raw(in.u8()), {}};
  require(condition.relation >= Relation::kPresent && condition.relation <= Relation::kAtLeast, Status::kMalformed);
  require(is_name(condition.name), Status::kMalformed);
  if (condition.relation == Relation::kText) {
    condition.text = in.raw(in.u8());
    require(!condition.text.empty() && condition.text.size() <= kMaxTextSize && is_text(condition.text),
            Status::kMalformed);
  }
  if (condition.is_numeric()) condition.number = in.u64();
  require(condition.relation != Relation::kLess || condition.number > 0, Status::kMalformed);
  require(condition.relation != Relation::kGreater || condition.number < UINT64_MAX, Status::kMalformed);
  return condition;
}

std::vector<Label> Condition::held_labels() const {
  if (!is_numeric()) return accepted_labels();
  Bytes bits = bits_of(number);
  std::vector<Label> labels;
  for (size_t size = 1; size <= bits.size(); size++) {
    labels.push_back(label(Relation::kEqual, name, ByteView(bits).first(size)));
  }
  return labels;
}

std::vector<Label> Condition::accepted_labels() const {
  switch (relation) {
    // clang-format off
    case Relation::kEqual: return {label(relation, name, bits_of(number))};
    case Relation::kLess: return range(name, number - 1, '0');
    case Relation::kAtMost: return range(name, number, '0');
    case Relation::kGreater: return range(name, number + 1, '1');
    case Relation::kAtLeast: return range(name, number, '1');
    default: return {label(relation, name, text)};
      // clang-format on
  }
}

}  // namespace cloister::abe
