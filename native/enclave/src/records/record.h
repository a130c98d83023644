#pragma once

#include "crypto/sha256.h"
#include "platform/platform.h"

// The envelope of everything that is stored, as docs/formats.md gives it under "Records".
namespace cloister::records {

using Id = ObjectId;

constexpr std::string_view kMagic = "CLST";
constexpr uint8_t kVersion = 1;
// Magic, version, kind and length.
constexpr size_t kPrefixSize = 10;
// Tag and length.
constexpr size_t kFieldOverhead = 5;

// Those below 128 are signed.
enum class Kind : uint8_t {
  kCharter = 1,
  kEntry = 2,
  kEpoch = 3,
  kDelivery = 4,
  kApproval = 6,
  kClaim = 7,
  kPermit = 9,
  kAttributeEpoch = 10,
  kMachineRecord = 23,
  kPowers = 128,
  kBranch = 129,
  kLeaf = 130,
  kGroup = 131,
  kPerson = 132,
  kManifest = 133,
  kPartition = 134,
  kChange = 135,
  kRoster = 136,
  kSealedAuthority = 137,
  kAuthority = 138,
  kReplicationRequest = 140,
  kHolder = 151,
  kKeyPage = 152,
  kKeyRun = 153,
};

// Where a signed record stands in its chain.
struct Lineage {
  uint64_t height = 0;
  std::vector<Id> parents;
};

// The only way in for an object: the host cannot answer with other bytes than the id names.
inline Bytes load(Platform& platform, const Id& id) {
  Bytes object = platform.load(id);
  require(sha256(object) == id, Status::kNotAuthentic);
  return object;
}

inline Id store(Platform& platform, ByteView object) {
  platform.store(object);
  return sha256(object);
}

}  // namespace cloister::records
