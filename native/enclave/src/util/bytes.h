#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "util/status.h"

namespace cloister {

using Bytes = std::vector<uint8_t>;

template <size_t N>
using ByteArray = std::array<uint8_t, N>;

// A window on bytes that someone else owns and keeps alive.
template <typename Byte>
class View {
 public:
  constexpr View() = default;
  constexpr View(Byte* data, size_t size) : data_(data), size_(size) {}

  // Views any contiguous container of bytes.
  template <typename Container,
            typename = std::enable_if_t<std::is_convertible_v<decltype(std::declval<Container&>().data()), Byte*>>>
  constexpr View(Container&& bytes) : data_(bytes.data()), size_(bytes.size()) {}

  constexpr Byte* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Byte* begin() const { return data_; }
  constexpr Byte* end() const { return data_ + size_; }

  // These refuse, as malformed, a range that is not inside the view.
  View slice(size_t offset, size_t size) const {
    require(offset <= size_ && size <= size_ - offset, Status::kMalformed);
    return {data_ + offset, size};
  }
  View first(size_t size) const { return slice(0, size); }
  View from(size_t offset) const { return slice(offset, size_ - offset); }

 private:
  Byte* data_ = nullptr;
  size_t size_ = 0;
};

using ByteView = View<const uint8_t>;
using MutableByteView = View<uint8_t>;

// For public values: it stops at the first difference. See equal_in_constant_time.
inline bool equal(ByteView a, ByteView b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); }

inline ByteView as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

inline Bytes to_bytes(ByteView bytes) { return Bytes(bytes.begin(), bytes.end()); }

// Refuses, as malformed, views of different sizes.
inline void copy_exactly(ByteView from, MutableByteView to) {
  require(from.size() == to.size(), Status::kMalformed);
  std::copy(from.begin(), from.end(), to.begin());
}

template <size_t N>
ByteArray<N> to_array(ByteView bytes) {
  ByteArray<N> array;
  copy_exactly(bytes, array);
  return array;
}

template <typename Unsigned>
ByteArray<sizeof(Unsigned)> big_endian(Unsigned value) {
  ByteArray<sizeof(Unsigned)> bytes;
  for (size_t i = 0; i < bytes.size(); i++) {
    bytes[i] = static_cast<uint8_t>(value >> 8 * (bytes.size() - 1 - i));
  }
  return bytes;
}

}  // namespace cloister
