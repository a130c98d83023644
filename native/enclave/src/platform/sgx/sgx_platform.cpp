#include "platform/sgx/sgx_platform.h"

#include <sgx_trts.h>
#include <sgx_utils.h>

#include "platform/sgx/bridge.h"
#include "util/reader.h"
#include "util/writer.h"

namespace cloister {
namespace {

// The flags are not measured, and whoever signs the enclave chooses them, so the key depends on them all. The SDK's own
// mask leaves out the 64-bit mode, without which the measured bytes are another program.
constexpr uint64_t kFlagsMask = ~uint64_t{0};
// As in the SDK's own sealing: the bits that Intel has set aside as bearing on security.
constexpr uint32_t kMiscMask = 0xF0000000;

template <typename Struct>
MutableByteView bytes_of(Struct& value) {
  return {reinterpret_cast<uint8_t*>(&value), sizeof value};
}

// Key id, CPU SVN, ISV SVN and config SVN. The versions are stored so that sealed data survives a
// microcode update.
constexpr size_t kInputsSize = sizeof(sgx_key_id_t) + sizeof(sgx_cpu_svn_t) + 2 * sizeof(uint16_t);

// The host keeps the inputs, so they choose no policy. The key is bound to the measurement and not
// to the signer, who is the administrator.
sgx_key_request_t seal_key_request(ByteView inputs) {
  require(inputs.size() == kInputsSize, Status::kNotAuthentic);
  sgx_key_request_t request{};
  request.key_name = SGX_KEYSELECT_SEAL;
  request.key_policy = SGX_KEYPOLICY_MRENCLAVE;
  request.attribute_mask.flags = kFlagsMask;
  request.misc_mask = kMiscMask;
  Reader in(inputs);
  copy_exactly(in.raw(sizeof request.key_id), bytes_of(request.key_id));
  copy_exactly(in.raw(sizeof request.cpu_svn), bytes_of(request.cpu_svn));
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
  sgx_report_body_t self = sgx_self_report()->body;
  return Writer()
      .raw(random<ByteArray<sizeof(sgx_key_id_t)>>())
      .raw(bytes_of(self.cpu_svn))
      .u16(self.isv_svn)
      .u16(self.config_svn)
      .take();
}

PlatformKey SgxPlatform::platform_key(ByteView inputs) const {
  sgx_key_request_t request = seal_key_request(inputs);
  PlatformKey key;
  static_assert(PlatformKey::size() == sizeof(sgx_key_128bit_t));
  sgx_status_t result = sgx_get_key(&request, reinterpret_cast<sgx_key_128bit_t*>(key.data()));
  // The SDK calls a config SVN that this enclave cannot have an invalid parameter.
  bool bad_inputs =
      result == SGX_ERROR_INVALID_CPUSVN || result == SGX_ERROR_INVALID_ISVSVN || result == SGX_ERROR_INVALID_PARAMETER;
  require(!bad_inputs, Status::kNotAuthentic);
  require(result == SGX_SUCCESS, Status::kPlatformFailed);
  return key;
}

// The processor derives no key for a version above its own, so any other is an earlier one.
bool SgxPlatform::is_outdated(ByteView inputs) const {
  sgx_key_request_t request = seal_key_request(inputs);
  sgx_report_body_t self = sgx_self_report()->body;
  return !equal(bytes_of(request.cpu_svn), bytes_of(self.cpu_svn));
}

Measurement SgxPlatform::measurement() const {
  sgx_report_body_t self = sgx_self_report()->body;
  return to_array<sizeof(Measurement)>(bytes_of(self.mr_enclave));
}

Bytes SgxPlatform::report(ByteView target, const ReportData& data) const {
  sgx_target_info_t target_info{};
  sgx_report_data_t report_data;
  sgx_report_t report;
  if (!target.empty()) copy_exactly(target, bytes_of(target_info));
  copy_exactly(data, bytes_of(report_data));
  require(sgx_create_report(&target_info, &report_data, &report) == SGX_SUCCESS, Status::kPlatformFailed);
  return to_bytes(bytes_of(report));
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
