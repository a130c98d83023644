#include "boundary/core.h"

#include <new>

#include "boundary/operations.h"
#include "crypto/chunks.h"

namespace cloister {
namespace {

// The SDK passes a null pointer through with whatever size the host claims for it.
bool exists(ByteView buffer) { return buffer.data() != nullptr || buffer.empty(); }

template <typename Action>
Status guarded(ByteView in, MutableByteView out, Action action) noexcept {
  if (!exists(in) || !exists(out)) return Status::kMalformed;
  Status status;
  try {
    action();
    return Status::kOk;
  } catch (const Refusal& refusal) {
    status = refusal.status;
  } catch (const std::bad_alloc&) {
    status = Status::kOutOfMemory;
  } catch (...) {
    status = Status::kInternal;
  }
  wipe(out.data(), out.size());
  return status;
}

}  // namespace

Status Core::seal_chunks(Handle key, uint64_t first, ByteView data, MutableByteView sealed) noexcept {
  return guarded(data, sealed, [&] { chunks::seal(platform_, keys_.get(key), first, data, sealed); });
}

Status Core::open_chunks(Handle key, uint64_t first, ByteView sealed, MutableByteView data) noexcept {
  return guarded(sealed, data, [&] { chunks::open(keys_.get(key), first, sealed, data); });
}

Status Core::call(ByteView request, MutableByteView reply, size_t* reply_size) noexcept {
  if (reply_size == nullptr) return Status::kMalformed;
  *reply_size = 0;
  return guarded(request, reply, [&] {
    require(request.size() <= kMaxRequestSize, Status::kMalformed);
    require(reply.size() >= kReplyCapacity, Status::kMalformed);
    Reader in(request);
    require(in.u8() == kProtocolVersion, Status::kUnsupported);
    auto operation = static_cast<Operation>(in.u8());
    Call call(platform_, keys_, in.rest(), reply);
    dispatch(operation, call);
    *reply_size = call.reply_size();
  });
}

}  // namespace cloister
