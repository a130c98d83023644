#include "util/text.h"

namespace cloister {
namespace {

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

}  // namespace

bool is_text(ByteView text, bool (*forbidden)(char32_t)) {
  for (const uint8_t* next = text.begin(); next != text.end();) {
    char32_t c = decode(next, text.end());
    if (c == kInvalid || is_control(c) || (forbidden != nullptr && forbidden(c))) return false;
  }
  return true;
}

}  // namespace cloister
