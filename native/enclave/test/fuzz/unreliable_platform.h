#pragma once

#include <map>
#include <optional>
#include <random>

#include "attestation/quote.h"
#include "platform/hosted_platform.h"
#include "records/record.h"

namespace cloister::fuzz {

using Objects = std::map<ObjectId, Bytes>;

// A repeatable platform of any kind, which fails when it is told to, and notes what passes through it.
class UnreliablePlatform : public HostedPlatform {
 public:
  static constexpr Measurement kMeasurement = {1};

  // It strikes after `delay` draws, loads and stores. For a load, `how` picks the host's lie.
  struct Fault {
    uint8_t delay;
    uint8_t how;
  };

  // The caller keeps both alive.
  UnreliablePlatform(const Objects& objects, ByteView quote_root) : given_(objects), quote_root_(quote_root) {}

  EngineKind kind() const override { return engine; }
  void fill_random(MutableByteView out) override;
  Bytes new_key_request() override { return {}; }
  PlatformKey platform_key(ByteView request) const override;
  bool is_outdated(ByteView) const override { return false; }
  Measurement measurement() const override { return kMeasurement; }
  Bytes report(ByteView, const ReportData& data) const override { return to_bytes(data); }
  attestation::Quoted verify_quote(ByteView quote) const override {
    return attestation::verify_quote(quote, quote_root_);
  }

  // Files an object without the core's knowledge.
  ObjectId plant(ByteView object);

  EngineKind engine = EngineKind::kSoftware;
  std::optional<Fault> fault;
  std::vector<Bytes> drawn;
  // All that the core tried to store, and of that what the host took.
  std::vector<Bytes> shown;
  std::vector<Bytes> stored;

 private:
  Status load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) override;
  Status store_piece(size_t object_size, size_t offset, ByteView piece) override;
  std::optional<uint8_t> strike();

  const Objects& given_;
  ByteView quote_root_;
  Objects added_;
  std::mt19937_64 generator_;
};

}  // namespace cloister::fuzz
