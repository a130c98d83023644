#pragma once

#include <cstdint>

namespace cloister {

// The result of an ecall. Java knows these numbers: add to them, never renumber.
// Numbers from 32 are the authority's.
enum class Status : uint32_t {
  kOk = 0,
  kMalformed = 1,      // Input that does not parse, or is out of bounds.
  kNotAuthentic = 2,   // A tag, signature or hash that does not match.
  kUnknownKey = 3,     // A handle that was never issued, or was released.
  kMissingObject = 4,  // The host does not have an object.
  kHostFailed = 5,     // An ocall failed, or answered nonsense.
  kOutOfMemory = 6,
  kPlatformFailed = 7,  // No randomness, or no sealing key.
  kUnsupported = 8,     // A version or an operation that this core does not know.
  kInternal = 9,        // A bug in the core.
};

// The one exception that the core throws. The ecall boundary turns it into its status.
struct Refusal {
  Status status;
};

inline void require(bool condition, Status otherwise) {
  if (!condition) throw Refusal{otherwise};
}

}  // namespace cloister
