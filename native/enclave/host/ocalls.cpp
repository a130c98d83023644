#include "host/ocalls.h"

namespace cloister {
namespace {

thread_local OcallServer* current = nullptr;

// No exception may unwind into an enclave.
template <typename Action>
uint32_t serve(Action action) noexcept {
  Status status = Status::kHostFailed;
  try {
    require(current != nullptr, Status::kHostFailed);
    action(*current);
    status = Status::kOk;
  } catch (const Refusal& refusal) {
    status = refusal.status;
  } catch (...) {
    // The storage knows why, and tells its own caller.
  }
  return static_cast<uint32_t>(status);
}

}  // namespace

OcallServer::OcallServer(Storage& storage) : storage_(storage), outer_(std::exchange(current, this)) {}

OcallServer::~OcallServer() { current = outer_; }

void OcallServer::load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) {
  if (offset == 0) outgoing_ = storage_.load(id);
  require(outgoing_.has_value(), Status::kMissingObject);
  object_size = outgoing_->size();
  ByteView rest = ByteView(*outgoing_).from(offset);
  std::copy_n(rest.begin(), std::min(rest.size(), piece.size()), piece.begin());
}

void OcallServer::store_piece(size_t object_size, size_t offset, ByteView piece) {
  require(object_size <= kMaxObjectSize, Status::kMalformed);
  if (offset == 0) incoming_.clear();
  require(offset == incoming_.size(), Status::kMalformed);
  incoming_.insert(incoming_.end(), piece.begin(), piece.end());
  if (incoming_.size() == object_size) storage_.store(incoming_);
}

}  // namespace cloister

using cloister::OcallServer;

uint32_t ocall_load(const uint8_t* id, size_t offset, uint8_t* piece, size_t piece_size, size_t* object_size) {
  return cloister::serve([&](OcallServer& server) {
    server.load_piece(cloister::to_array<32>({id, 32}), offset, {piece, piece_size}, *object_size);
  });
}

uint32_t ocall_store(size_t object_size, size_t offset, const uint8_t* piece, size_t piece_size) {
  return cloister::serve([&](OcallServer& server) { server.store_piece(object_size, offset, {piece, piece_size}); });
}
