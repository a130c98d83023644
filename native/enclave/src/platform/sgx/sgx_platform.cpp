#include "platform/sgx/sgx_platform.h"

#include <sgx_trts.h>
#include <sgx_utils.h>

#include "platform/sgx/bridge.h"
#include "util/reader.h"
#include "util/writer.h"

namespace cloister {
namespace {

// The masks of the SDK's own sealing. They bind the debug flag, so a debug enclave of the same
// measurement gets another key.
constexpr uint64_t kFlagsMask = 0xFF0000000000000B;
constexpr uint32_t kMiscMask = 0xF0000000;

constexpr size_t kKeyRequestSize = SGX_KEYID_SIZE + SGX_CPUSVN_SIZE + 2 * sizeof(uint16_t);

// The host keeps the key id and the versions, so that sealed data survives a microcode update, but
// has no say in the policy: the measurement, and not the signer, who is the administrator.
sgx_key_request_t parse_key_request(ByteView stored) {
  require(stored.size() == kKeyRequestSize, Status::kNotAuthentic);
  sgx_key_request_t request{};
  request.key_name = SGX_KEYSELECT_SEAL;
  request.key_policy = SGX_KEYPOLICY_MRENCLAVE;
  request.attribute_mask.flags = kFlagsMask;
  request.misc_mask = kMiscMask;
  Reader in(stored);
  copy_exactly(in.raw(SGX_KEYID_SIZE), {request.key_id.id, SGX_KEYID_SIZE});
  copy_exactly(in.raw(SGX_CPUSVN_SIZE), {request.cpu_svn.svn, SGX_CPUSVN_SIZE});
  request.isv_svn = in.u16();
  request.config_svn = in.u16();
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
  const sgx_report_body_t& self = sgx_self_report()->body;
  Writer out;
  out.raw(random<ByteArray<SGX_KEYID_SIZE>>()).raw({self.cpu_svn.svn, SGX_CPUSVN_SIZE});
  return out.u16(self.isv_svn).u16(self.config_svn).take();
}

PlatformKey SgxPlatform::platform_key(ByteView request) const {
  sgx_key_request_t parsed = parse_key_request(request);
  PlatformKey key;
  static_assert(PlatformKey::size() == sizeof(sgx_key_128bit_t));
  sgx_status_t result = sgx_get_key(&parsed, reinterpret_cast<sgx_key_128bit_t*>(key.data()));
  bool version_refused =
      result == SGX_ERROR_INVALID_CPUSVN || result == SGX_ERROR_INVALID_ISVSVN || result == SGX_ERROR_INVALID_PARAMETER;
  require(!version_refused, Status::kNotAuthentic);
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
