#pragma once

#include "crypto/box.h"
#include "platform/platform.h"

// Runs of consecutive file chunks, of which only the last may be short. The output must have
// exactly the size that the input gives, and must not overlap it.
namespace cloister::chunks {

constexpr size_t kDataSize = 32 * 1024;
constexpr size_t kSealedSize = kDataSize + box::kOverhead;
// Bounds what one call copies into the enclave's heap.
constexpr size_t kMaxRun = 16;

// No data gives one empty chunk.
void seal(Platform& platform, const SecretKey& content_key, uint64_t first, ByteView data, MutableByteView sealed);

// Refuses the whole run as not authentic if any chunk fails.
void open(const SecretKey& content_key, uint64_t first, ByteView sealed, MutableByteView data);

}  // namespace cloister::chunks
