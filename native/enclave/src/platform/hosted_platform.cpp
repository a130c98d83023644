#include "platform/hosted_platform.h"

#include "attestation/quote.h"

namespace cloister {
namespace {

// A guess that covers most objects, whose size is unknown until the first piece arrives.
constexpr size_t kFirstPieceSize = 4096;

}  // namespace

attestation::Quoted HostedPlatform::verify_quote(ByteView quote) const { return attestation::verify_quote(quote); }

Bytes HostedPlatform::load(const ObjectId& id) {
  Bytes object(kFirstPieceSize);
  for (size_t offset = 0; offset < object.size();) {
    size_t piece_size = std::min(kMaxPieceSize, object.size() - offset);
    size_t size = 0;
    Status status = load_piece(id, offset, MutableByteView(object).slice(offset, piece_size), size);
    require(status != Status::kMissingObject, Status::kMissingObject);
    require(status == Status::kOk && (offset == 0 || size == object.size()), Status::kHostFailed);
    require(size <= kMaxObjectSize, Status::kNotAuthentic);
    object.resize(size);
    offset += piece_size;
  }
  return object;
}

void HostedPlatform::store(ByteView object) {
  size_t offset = 0;
  do {
    ByteView piece = object.slice(offset, std::min(kMaxPieceSize, object.size() - offset));
    require(store_piece(object.size(), offset, piece) == Status::kOk, Status::kHostFailed);
    offset += piece.size();
  } while (offset < object.size());
}

}  // namespace cloister
