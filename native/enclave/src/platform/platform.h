#pragma once

#include "util/bytes.h"
#include "util/secret.h"

namespace cloister {

namespace attestation {
struct Quoted;
}

// Numbered as in a charter. The host can read a debug enclave's memory.
enum class EngineKind : uint8_t {
  kHardware = 1,
  kDebugHardware = 2,
  kSimulation = 3,
  kSoftware = 4,
};

using ObjectId = ByteArray<32>;
using PlatformKey = Secret<16>;
using Measurement = ByteArray<32>;
using ReportData = ByteArray<64>;

constexpr size_t kMaxObjectSize = 2 << 20;

// Everything that the core needs from where it runs. Safe to call from many threads.
class Platform {
 public:
  virtual ~Platform() = default;

  virtual EngineKind kind() const = 0;

  virtual void fill_random(MutableByteView out) = 0;

  // Names a new platform key. Store it beside what that key seals. Empty outside an enclave.
  virtual Bytes new_key_request() = 0;

  // A key that only an enclave of this measurement gets, on this CPU; a secret only on hardware.
  // Refuses, as not authentic, a request that new_key_request could not have made here.
  virtual PlatformKey platform_key(ByteView request) const = 0;

  // Whether a request that platform_key accepts names an earlier version of the processor than today's.
  virtual bool is_outdated(ByteView request) const = 0;

  // This enclave's MRENCLAVE. All zeros outside an enclave.
  virtual Measurement measurement() const = 0;

  // An SGX report on the data, for the enclave that the target info names. Empty outside an enclave.
  virtual Bytes report(ByteView target, const ReportData& data) const = 0;

  // What a quote says of the enclave that made it. Refuses one that does not lead to Intel's root.
  virtual attestation::Quoted verify_quote(ByteView quote) const = 0;

  // Asks the host for an object, and refuses if it has none. The answer is hostile: check it
  // against the id before use.
  virtual Bytes load(const ObjectId& id) = 0;

  // Hands an object to the host, which files it under its SHA-256.
  virtual void store(ByteView object) = 0;

  // A random ByteArray or Secret.
  template <typename T>
  T random() {
    T value;
    fill_random(value);
    return value;
  }
};

}  // namespace cloister
