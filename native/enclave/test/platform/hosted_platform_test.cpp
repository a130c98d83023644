#include "platform/hosted_platform.h"

#include <functional>

#include "host/ocalls.h"
#include "platform/process/process_platform.h"
#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister {
namespace {

constexpr size_t kPiece = HostedPlatform::kMaxPieceSize;

struct MemoryStorage : Storage {
  std::optional<Bytes> load(const ObjectId&) override { return object; }
  void store(ByteView stored) override { object = to_bytes(stored); }

  std::optional<Bytes> object;
};

// Answers each load with the size that `claim` gives for its offset.
struct LyingHost : ProcessPlatform {
  Status load_piece(const ObjectId&, size_t offset, MutableByteView piece, size_t& size) override {
    EXPECT_LE(piece.size(), kPiece);
    size = claim(offset);
    return answer;
  }

  std::function<size_t(size_t)> claim = [](size_t) { return 1; };
  Status answer = Status::kOk;
};

TEST(HostedPlatform, ObjectsOfEverySizeCrossInPieces) {
  ProcessPlatform platform;
  MemoryStorage storage;
  OcallServer server(storage);
  for (size_t size : std::vector<size_t>{0, 1, 4095, 4096, 4097, kPiece, kPiece + 1, kPiece + 4096, kMaxObjectSize}) {
    Bytes object = TestPlatform(size).random_bytes(size);
    platform.store(object);
    EXPECT_TRUE(storage.object == object) << size;
    EXPECT_TRUE(platform.load({}) == object) << size;
  }
}

TEST(HostedPlatform, TellsAMissingObjectFromAFailedHost) {
  ProcessPlatform platform;
  EXPECT_REFUSED(platform.load({}), Status::kHostFailed);
  EXPECT_REFUSED(platform.store({}), Status::kHostFailed);
  MemoryStorage storage;
  OcallServer server(storage);
  EXPECT_REFUSED(platform.load({}), Status::kMissingObject);
}

TEST(HostedPlatform, RefusesAHostThatLies) {
  LyingHost host;
  host.answer = Status::kUnknownKey;
  EXPECT_REFUSED(host.load({}), Status::kHostFailed);
  host.answer = Status::kOk;
  host.claim = [](size_t) { return kMaxObjectSize + 1; };
  EXPECT_REFUSED(host.load({}), Status::kNotAuthentic);
  host.claim = [](size_t offset) { return offset + kPiece; };
  EXPECT_REFUSED(host.load({}), Status::kHostFailed);
}

TEST(ProcessPlatform, HasThePublicSealingKey) {
  ProcessPlatform platform;
  EXPECT_EQ(to_bytes(platform.platform_key(platform.new_key_request())), Bytes(16));
  EXPECT_REFUSED(platform.platform_key(Bytes(52)), Status::kNotAuthentic);
}

}  // namespace
}  // namespace cloister
