#include "crypto/chunks.h"

#include "boundary/core_fixture.h"
#include "support/test_platform.h"

namespace cloister {
namespace {

using chunks::kDataSize;
using chunks::kMaxRun;
using chunks::kSealedSize;

class ChunkCalls : public CoreFixture {
 protected:
  static size_t sealed_size(size_t size) {
    return size + std::max<size_t>(1, (size + kDataSize - 1) / kDataSize) * box::kOverhead;
  }

  Bytes seal(uint64_t first, const Bytes& data) {
    Bytes sealed(sealed_size(data.size()));
    EXPECT_EQ(core.seal_chunks(number(handle), first, data, sealed), Status::kOk);
    return sealed;
  }
};

TEST_F(ChunkCalls, RoundTripAtEveryBoundary) {
  for (size_t size : std::vector<size_t>{0, 1, kDataSize - 1, kDataSize, kDataSize + 1, kMaxRun * kDataSize}) {
    Bytes data = TestPlatform().random_bytes(size);
    Bytes opened(size);
    EXPECT_EQ(core.open_chunks(number(handle), 5, seal(5, data), opened), Status::kOk);
    EXPECT_TRUE(opened == data) << size;
  }
}

TEST_F(ChunkCalls, EachChunkHasItsOwnNonceAndIsBoundToItsNumber) {
  Bytes sealed = seal(5, Bytes(2 * kDataSize));
  ByteView second = ByteView(sealed).from(kSealedSize);
  EXPECT_FALSE(equal(ByteView(sealed).first(12), second.first(12)));
  Bytes opened(kDataSize);
  EXPECT_EQ(core.open_chunks(number(handle), 6, second, opened), Status::kOk);
  EXPECT_EQ(core.open_chunks(number(handle), 5, second, opened), Status::kNotAuthentic);
  EXPECT_EQ(core.open_chunks(number(handle), 6 + (uint64_t{1} << 32), second, opened), Status::kNotAuthentic);
}

TEST_F(ChunkCalls, OneBadChunkWithholdsTheWholeRun) {
  Bytes data(3 * kDataSize, 0x55);
  Bytes sealed = seal(0, data);
  sealed.back() ^= 1;
  Bytes opened(data.size());
  EXPECT_EQ(core.open_chunks(number(handle), 0, sealed, opened), Status::kNotAuthentic);
  EXPECT_TRUE(opened == Bytes(data.size()));
}

TEST_F(ChunkCalls, RefuseSizesThatDoNotMatch) {
  const std::pair<size_t, size_t> wrong[] = {
      {0, 0},
      {0, 27},
      {0, 29},
      {100, 127},
      {100, 129},
      {kDataSize + 1, kSealedSize + 1},
      {kDataSize - 27, kSealedSize + 1},  // The second chunk would be one byte long.
      {kMaxRun * kDataSize + 1, sealed_size(kMaxRun * kDataSize + 1)},
  };
  for (auto [data_size, sealed_size] : wrong) {
    Bytes data(data_size);
    Bytes sealed(sealed_size);
    EXPECT_EQ(core.seal_chunks(number(handle), 0, data, sealed), Status::kMalformed) << data_size;
    EXPECT_EQ(core.open_chunks(number(handle), 0, sealed, data), Status::kMalformed) << data_size;
  }
}

TEST_F(ChunkCalls, RefuseNullBuffersAndUnknownKeys) {
  Bytes data(1);
  Bytes sealed = seal(0, data);
  EXPECT_EQ(core.seal_chunks(number(handle), 0, {nullptr, 1}, sealed), Status::kMalformed);
  EXPECT_EQ(core.seal_chunks(number(handle), 0, data, {nullptr, 29}), Status::kMalformed);
  EXPECT_EQ(core.open_chunks(number(handle), 0, {nullptr, 29}, data), Status::kMalformed);
  EXPECT_EQ(core.open_chunks(number(handle), 0, sealed, {nullptr, 1}), Status::kMalformed);
  EXPECT_EQ(core.seal_chunks(0, 0, data, sealed), Status::kUnknownKey);
  EXPECT_EQ(core.open_chunks(0, 0, sealed, data), Status::kUnknownKey);
}

}  // namespace
}  // namespace cloister
