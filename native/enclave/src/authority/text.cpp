#include "authority/text.h"

#include "util/text.h"

namespace cloister::authority {
namespace {

constexpr size_t kMaxNameSize = 128;
constexpr size_t kMaxAddressSize = 254;

// Unicode's separators: categories Zs, Zl and Zp.
bool is_space(char32_t c) {
  if (c < 0xa0) return c == ' ';
  return c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
         c == 0x205f || c == 0x3000;
}

bool is_forbidden_in_address(char32_t c) { return is_space(c) || (c >= 'A' && c <= 'Z'); }

// Most addresses need no decoding, and a large group has a million.
bool is_plain_address(ByteView address) {
  return std::all_of(address.begin(), address.end(),
                     [](uint8_t c) { return c > ' ' && c <= '~' && !is_forbidden_in_address(c); });
}

}  // namespace

void check_name(ByteView name) {
  require(!name.empty() && name.size() <= kMaxNameSize && is_text(name), Status::kBadName);
}

void check_address(ByteView address) {
  require(address.size() >= 3 && address.size() <= kMaxAddressSize, Status::kBadAddress);
  ByteView inside = address.slice(1, address.size() - 2);
  require(std::find(inside.begin(), inside.end(), '@') != inside.end() &&
              (is_plain_address(address) || is_text(address, is_forbidden_in_address)),
          Status::kBadAddress);
}

}  // namespace cloister::authority
