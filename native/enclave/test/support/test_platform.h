#pragma once

#include <map>
#include <random>

#include "platform/platform.h"

namespace cloister {

// A repeatable platform for one thread, whose host keeps objects in memory.
class TestPlatform : public Platform {
 public:
  explicit TestPlatform(uint64_t seed = 1) : generator_(seed) {}

  EngineKind kind() const override { return EngineKind::kSoftware; }
  bool is_debug() const override { return false; }

  void fill_random(MutableByteView out) override {
    for (uint8_t& byte : out) byte = static_cast<uint8_t>(generator_());
  }

  SealingVersion sealing_version() const override { return {}; }
  SecretKey sealing_key(const SealingVersion&) const override { return machine_key; }

  std::optional<Bytes> load(const ObjectId& id) override {
    auto found = objects.find(id);
    if (found == objects.end()) return std::nullopt;
    return found->second;
  }

  void store(const ObjectId& id, ByteView object) override { objects[id] = to_bytes(object); }

  Bytes random_bytes(size_t size) {
    Bytes bytes(size);
    fill_random(bytes);
    return bytes;
  }

  // Change these to play another machine, or a hostile host.
  SecretKey machine_key;
  std::map<ObjectId, Bytes> objects;

 private:
  std::mt19937_64 generator_;
};

}  // namespace cloister
