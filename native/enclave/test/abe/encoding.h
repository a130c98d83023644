#pragma once

#include <string>

#include "util/writer.h"

// Writes terms by hand, well formed or not.
namespace cloister::abe {

inline Bytes condition(uint8_t relation, const std::string& name, ByteView value = {}) {
  return Writer().u8(relation).u8(static_cast<uint8_t>(name.size())).raw(as_bytes(name)).raw(value).take();
}

inline Bytes flag(const std::string& name) { return condition(1, name); }

inline Bytes text(const std::string& name, const std::string& value) {
  return condition(2, name, Writer().u8(static_cast<uint8_t>(value.size())).raw(as_bytes(value)));
}

enum Comparison : uint8_t { kEqual = 3, kLess, kAtMost, kGreater, kAtLeast };

inline Bytes number(const std::string& name, Comparison comparison, uint64_t value) {
  return condition(comparison, name, big_endian(value));
}

inline Bytes joined(Bytes head, const std::vector<Bytes>& parts) {
  for (const Bytes& part : parts) head.insert(head.end(), part.begin(), part.end());
  return head;
}

inline Bytes gate(uint8_t threshold, const std::vector<Bytes>& children) {
  return joined({0, threshold, static_cast<uint8_t>(children.size())}, children);
}

inline Bytes policy(const Bytes& root) { return joined({1}, {root}); }
inline Bytes attributes(const std::vector<Bytes>& conditions) { return joined({2}, conditions); }

// In ascending order.
inline std::vector<Bytes> flags(size_t count) {
  std::vector<Bytes> result;
  for (size_t i = 0; i < count; i++) result.push_back(flag("a" + std::to_string(1000 + i)));
  return result;
}

}  // namespace cloister::abe
