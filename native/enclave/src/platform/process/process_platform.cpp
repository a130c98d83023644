#include "platform/process/process_platform.h"

#include <sys/random.h>

#include <cerrno>

#include "host/ocalls.h"

namespace cloister {

void ProcessPlatform::fill_random(MutableByteView out) {
  while (!out.empty()) {
    ssize_t filled = getrandom(out.data(), out.size(), 0);
    require(filled >= 0 || errno == EINTR, Status::kPlatformFailed);
    if (filled > 0) out = out.from(static_cast<size_t>(filled));
  }
}

PlatformKey ProcessPlatform::platform_key(ByteView request) const {
  require(request.empty(), Status::kNotAuthentic);
  return {};
}

Status ProcessPlatform::load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) {
  return Status{ocall_load(id.data(), offset, piece.data(), piece.size(), &object_size)};
}

Status ProcessPlatform::store_piece(size_t object_size, size_t offset, ByteView piece) {
  return Status{ocall_store(object_size, offset, piece.data(), piece.size())};
}

}  // namespace cloister
