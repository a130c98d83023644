#pragma once

#include <optional>

#include "util/bytes.h"
#include "util/secret.h"

namespace cloister {

enum class EngineKind : uint8_t { kHardware = 1, kSimulation = 2, kSoftware = 3 };

using ObjectId = ByteArray<32>;

// The CPU's security version (CPUSVN), which microcode updates raise.
using SealingVersion = ByteArray<16>;

// Everything that the core needs from where it runs. Safe to call from many threads.
class Platform {
 public:
  virtual ~Platform() = default;

  virtual EngineKind kind() const = 0;

  // Whether the host can read this enclave with a debugger. False outside an enclave.
  virtual bool is_debug() const = 0;

  virtual void fill_random(MutableByteView out) = 0;

  // Seal under the current version and store it beside the ciphertext: a CPU gives the keys of
  // its earlier versions too, so sealed data survives a microcode update.
  virtual SealingVersion sealing_version() const = 0;

  // A key that only an enclave of this measurement gets, on this CPU. It is a secret only on
  // hardware. Refuses a version that the CPU has not reached as not authentic.
  virtual SecretKey sealing_key(const SealingVersion& version) const = 0;

  // Asks the host for an object; nothing if it has none. The answer is hostile: check it against
  // the id before use.
  virtual std::optional<Bytes> load(const ObjectId& id) = 0;

  // Hands an object to the host, which may or may not keep it.
  virtual void store(const ObjectId& id, ByteView object) = 0;

  // A random ByteArray or Secret.
  template <typename T>
  T random() {
    T value;
    fill_random(value);
    return value;
  }
};

}  // namespace cloister
