#include "platform/sgx/sgx_platform.h"

#include <sgx_trts.h>
#include <sgx_utils.h>

#include "platform/sgx/bridge.h"

namespace cloister {
namespace {

// The masks of the SDK's own sealing. They bind the debug flag, so a debug enclave of the same
// measurement gets another key.
constexpr uint64_t kFlagsMask = 0xFF0000000000000B;
constexpr uint32_t kMiscMask = 0xF0000000;

template <typename Struct>
MutableByteView bytes_of(Struct& value) {
  return {reinterpret_cast<uint8_t*>(&value), sizeof value};
}

// The CPU's security version is stored so that sealed data survives a microcode update. The key is
// bound to the measurement and not to the signer, who is the administrator.
sgx_key_request_t seal_key_request(const sgx_cpu_svn_t& cpu_version, const sgx_key_id_t& id) {
  sgx_key_request_t request{};
  request.key_name = SGX_KEYSELECT_SEAL;
  request.key_policy = SGX_KEYPOLICY_MRENCLAVE;
  request.attribute_mask.flags = kFlagsMask;
  request.misc_mask = kMiscMask;
  request.cpu_svn = cpu_version;
  request.key_id = id;
  return request;
}

}  // namespace

EngineKind SgxPlatform::kind() const {
#ifdef CLOISTER_SIMULATION
  return EngineKind::kSimulation;
#else
  bool debug = (sgx_self_report()->body.attributes.flags & SGX_FLAGS_DEBUG) != 0;
  return debug ? EngineKind::kDebugHardware : EngineKind::kHardware;
#endif
}

void SgxPlatform::fill_random(MutableByteView out) {
  require(out.empty() || sgx_read_rand(out.data(), out.size()) == SGX_SUCCESS, Status::kPlatformFailed);
}

Bytes SgxPlatform::new_key_request() {
  sgx_key_id_t id;
  fill_random(bytes_of(id));
  sgx_key_request_t request = seal_key_request(sgx_self_report()->body.cpu_svn, id);
  return to_bytes(bytes_of(request));
}

PlatformKey SgxPlatform::platform_key(ByteView request) const {
  // The host keeps the request, so it may choose the CPU version and the key id, but no policy.
  sgx_key_request_t stored;
  require(request.size() == sizeof stored, Status::kNotAuthentic);
  copy_exactly(request, bytes_of(stored));
  sgx_key_request_t allowed = seal_key_request(stored.cpu_svn, stored.key_id);
  require(equal(request, bytes_of(allowed)), Status::kNotAuthentic);

  PlatformKey key;
  static_assert(PlatformKey::size() == sizeof(sgx_key_128bit_t));
  sgx_status_t result = sgx_get_key(&allowed, reinterpret_cast<sgx_key_128bit_t*>(key.data()));
  require(result != SGX_ERROR_INVALID_CPUSVN, Status::kNotAuthentic);
  require(result == SGX_SUCCESS, Status::kPlatformFailed);
  return key;
}

Status SgxPlatform::load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size) {
  uint32_t status;
  sgx_status_t result = ocall_load(&status, id.data(), offset, piece.data(), piece.size(), &object_size);
  return result == SGX_SUCCESS ? Status{status} : Status::kHostFailed;
}

Status SgxPlatform::store_piece(size_t object_size, size_t offset, ByteView piece) {
  uint32_t status;
  sgx_status_t result = ocall_store(&status, object_size, offset, piece.data(), piece.size());
  return result == SGX_SUCCESS ? Status{status} : Status::kHostFailed;
}

}  // namespace cloister
