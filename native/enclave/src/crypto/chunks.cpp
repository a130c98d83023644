#include "crypto/chunks.h"

#include "crypto/keys.h"

namespace cloister::chunks {
namespace {

// Calls action(associated data, data, box) for each chunk of a run.
template <typename Data, typename Sealed, typename Action>
void for_each_chunk(uint64_t first, Data data, Sealed sealed, Action action) {
  size_t count = std::max<size_t>(1, (sealed.size() + kSealedSize - 1) / kSealedSize);
  require(count <= kMaxRun, Status::kMalformed);
  require(sealed.size() == data.size() + count * box::kOverhead, Status::kMalformed);
  require(data.size() >= (count - 1) * kDataSize, Status::kMalformed);
  for (size_t i = 0; i < count; i++) {
    size_t size = std::min(kDataSize, data.size() - i * kDataSize);
    action(big_endian(first + i), data.slice(i * kDataSize, size),
           sealed.slice(i * kSealedSize, size + box::kOverhead));
  }
}

AesGcm cipher_of(const SecretKey& content_key) { return AesGcm(keys::kdf(content_key, "chunks", {})); }

}  // namespace

void seal(Platform& platform, const SecretKey& content_key, uint64_t first, ByteView data, MutableByteView sealed) {
  AesGcm cipher = cipher_of(content_key);
  for_each_chunk(first, data, sealed, [&](ByteView number, ByteView plain, MutableByteView box) {
    box::seal(cipher, platform.random<AesGcm::Nonce>(), number, plain, box);
  });
}

void open(const SecretKey& content_key, uint64_t first, ByteView sealed, MutableByteView data) {
  AesGcm cipher = cipher_of(content_key);
  for_each_chunk(first, data, sealed,
                 [&](ByteView number, MutableByteView plain, ByteView box) { box::open(cipher, number, box, plain); });
}

}  // namespace cloister::chunks
