#pragma once

#include <map>
#include <random>

#include "attestation/quote.h"
#include "crypto/sha256.h"
#include "platform/platform.h"

namespace cloister {

// A repeatable platform for one thread, whose host keeps objects in memory.
class TestPlatform : public Platform {
 public:
  explicit TestPlatform(uint64_t seed = 1) : generator_(seed) {}

  EngineKind kind() const override { return EngineKind::kSoftware; }

  void fill_random(MutableByteView out) override {
    for (uint8_t& byte : out) byte = static_cast<uint8_t>(generator_());
  }

  Bytes new_key_request() override { return {}; }

  PlatformKey platform_key(ByteView request) const override {
    require(request.empty(), Status::kNotAuthentic);
    return machine_key;
  }

  bool is_outdated(ByteView) const override { return false; }
  Measurement measurement() const override { return {}; }
  Bytes report(ByteView, const ReportData&) const override { return {}; }
  attestation::Quoted verify_quote(ByteView quote) const override { return attestation::verify_quote(quote); }

  Bytes load(const ObjectId& id) override {
    require(objects.count(id) > 0, Status::kMissingObject);
    return objects[id];
  }

  void store(ByteView object) override { objects[sha256(object)] = to_bytes(object); }

  Bytes random_bytes(size_t size) {
    Bytes bytes(size);
    fill_random(bytes);
    return bytes;
  }

  // Change these to play another machine, or a hostile host.
  PlatformKey machine_key;
  std::map<ObjectId, Bytes> objects;

 private:
  std::mt19937_64 generator_;
};

}  // namespace cloister
