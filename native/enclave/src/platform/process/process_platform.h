#pragma once

#include "platform/hosted_platform.h"

namespace cloister {

// The software engine's platform: an ordinary process, which hides nothing from its host.
class ProcessPlatform : public HostedPlatform {
 public:
  EngineKind kind() const override { return EngineKind::kSoftware; }
  void fill_random(MutableByteView out) override;
  Bytes new_key_request() override { return {}; }
  PlatformKey platform_key(ByteView request) const override;
  bool is_outdated(ByteView) const override { return false; }
  Measurement measurement() const override { return {}; }
  Bytes report(ByteView, const ReportData&) const override { return {}; }

 private:
  Status load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) override;
  Status store_piece(size_t object_size, size_t offset, ByteView piece) override;
};

}  // namespace cloister
