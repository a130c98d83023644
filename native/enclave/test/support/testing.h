#pragma once

#include <gtest/gtest.h>

#include <string>

#include "util/bytes.h"

namespace cloister {

inline Bytes from_hex(const std::string& hex) {
  Bytes bytes;
  for (size_t i = 0; i < hex.size(); i += 2) {
    bytes.push_back(static_cast<uint8_t>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

inline std::string to_hex(ByteView bytes) {
  std::string hex;
  for (uint8_t byte : bytes) {
    hex += "0123456789abcdef"[byte >> 4];
    hex += "0123456789abcdef"[byte & 15];
  }
  return hex;
}

inline bool contains(ByteView haystack, ByteView needle) {
  return std::search(haystack.begin(), haystack.end(), needle.begin(), needle.end()) != haystack.end();
}

// The status with which `action` is refused, or kOk.
template <typename Action>
Status status_of(Action action) {
  try {
    action();
    return Status::kOk;
  } catch (const Refusal& refusal) {
    return refusal.status;
  }
}

#define EXPECT_REFUSED(statement, status) EXPECT_EQ(::cloister::status_of([&] { statement; }), status)

}  // namespace cloister
