#pragma once

#include "platform/platform.h"

namespace cloister {

// A platform that reaches its host through the two ocalls. Objects cross in pieces, in order,
// because the SDK puts an ocall's buffers on the calling thread's stack.
class HostedPlatform : public Platform {
 public:
  static constexpr size_t kMaxPieceSize = 64 * 1024;

  attestation::Quoted verify_quote(ByteView quote) const override;
  Bytes load(const ObjectId& id) final;
  void store(ByteView object) final;

 private:
  // The host fills as much of `piece` as the object has from `offset`. Its answers are hostile.
  virtual Status load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) = 0;
  virtual Status store_piece(size_t object_size, size_t offset, ByteView piece) = 0;
};

}  // namespace cloister
