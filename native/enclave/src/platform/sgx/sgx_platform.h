#pragma once

#include "platform/hosted_platform.h"

namespace cloister {

// An Intel SGX SDK enclave: on hardware, or simulated if CLOISTER_SIMULATION is defined.
class SgxPlatform : public HostedPlatform {
 public:
  EngineKind kind() const override;
  void fill_random(MutableByteView out) override;
  Bytes new_key_request() override;
  PlatformKey platform_key(ByteView request) const override;
  bool is_outdated(ByteView request) const override;
  Measurement measurement() const override;
  Bytes report(ByteView target, const ReportData& data) const override;

 private:
  Status load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) override;
  Status store_piece(size_t object_size, size_t offset, ByteView piece) override;
};

}  // namespace cloister
