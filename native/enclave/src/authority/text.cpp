#include "authority/text.h"

namespace cloister::authority {
namespace {

constexpr size_t kMaxNameSize = 128;
constexpr size_t kMaxAddressSize = 254;
constexpr char32_t kInvalid = 0xffffffff;

// Decodes the character at `next` and moves past it. Overlong forms and surrogates are invalid.
char32_t decode(const uint8_t*& next, const uint8_t* end) {
  static constexpr char32_t kLeast[] = {0, 0x80, 0x800, 0x10000};
  uint8_t lead = *next++;
  if (lead < 0x80) return lead;
  if (lead < 0xc0 || lead >= 0xf8) return kInvalid;
  size_t followers = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  char32_t c = lead & (0x3f >> followers);
  for (size_t i = 0; i < followers; i++) {
    if (next == end || (*next & 0xc0) != 0x80) return kInvalid;
    c = c << 6 | (*next++ & 0x3f);
  }
  bool surrogate = c >= 0xd800 && c <= 0xdfff;
  return c < kLeast[followers] || c > 0x10ffff || surrogate ? kInvalid : c;
}

bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7f && c <= 0x9f); }

// Unicode's separators: categories Zs, Zl and Zp.
bool is_space(char32_t c) {
  if (c < 0xa0) return c == ' ';
  return c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
         c == 0x205f || c == 0x3000;
}

template <typename Predicate>
bool is_text_without(ByteView text, Predicate forbidden) {
  for (const uint8_t* next = text.begin(); next != text.end();) {
    char32_t c = decode(next, text.end());
    if (c == kInvalid || is_control(c) || forbidden(c)) return false;
  }
  return true;
}

}  // namespace

void check_name(ByteView name) {
  require(!name.empty() && name.size() <= kMaxNameSize && is_text_without(name, [](char32_t) { return false; }),
          Status::kBadName);
}

void check_address(ByteView address) {
  require(address.size() >= 3 && address.size() <= kMaxAddressSize, Status::kBadAddress);
  ByteView inside = address.slice(1, address.size() - 2);
  require(std::find(inside.begin(), inside.end(), '@') != inside.end() &&
              is_text_without(address, [](char32_t c) { return is_space(c) || (c >= 'A' && c <= 'Z'); }),
          Status::kBadAddress);
}

}  // namespace cloister::authority
