#include <sgx_urts.h>
#include <signal.h>

#include <cstdio>
#include <stdexcept>

#include "enclave.h"
#include "sgx/bridge.h"

namespace cloister {
namespace {

const char* explain(sgx_status_t error) {
  switch (error) {
    case SGX_ERROR_NO_DEVICE:
      return "SGX is off or absent; enable it in the firmware, on Linux 5.11 or later";
    case SGX_ERROR_NO_PRIVILEGE:
      return "this user may not open /dev/sgx_enclave; join the group that owns it";
    case SGX_ERROR_ENCLAVE_FILE_ACCESS:
      return "the enclave file cannot be read; check its permissions";
    case SGX_ERROR_MODE_INCOMPATIBLE:
      return "the enclave file was built for another engine";
    case SGX_ERROR_INVALID_ENCLAVE:
    case SGX_ERROR_INVALID_METADATA:
    case SGX_ERROR_INVALID_SIGNATURE:
    case SGX_ERROR_INVALID_VERSION:
      return "the enclave file is damaged or unsigned; restore it from a backup";
    case SGX_ERROR_OUT_OF_MEMORY:
    case SGX_ERROR_OUT_OF_EPC:
      return "there is not enough memory for the enclave; close other programs";
    case SGX_ERROR_ENCLAVE_LOST:
      return "the enclave was lost when the machine slept; lock every vault, quit and start again";
    case SGX_ERROR_ENCLAVE_CRASHED:
      return "the enclave crashed; lock every vault, quit and start again";
    default:
      return "the SGX run-time failed";
  }
}

void check(sgx_status_t result) {
  if (result == SGX_SUCCESS) return;
  char message[160];
  std::snprintf(message, sizeof message, "%s (SGX error 0x%04x)", explain(result), static_cast<unsigned>(result));
  throw std::runtime_error(message);
}

// A thread inside the simulator has the enclave's thread-local storage in place of its own, so no
// signal handler of the JVM may run on it. Other threads take the process's signals meanwhile.
class SignalsDeferred {
 public:
  SignalsDeferred() {
    sigset_t deferred;
    sigfillset(&deferred);
    // Faults cannot wait, and the JVM needs them while it answers an ocall.
    for (int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) sigdelset(&deferred, fault);
    pthread_sigmask(SIG_BLOCK, &deferred, &before_);
  }
  SignalsDeferred(const SignalsDeferred&) = delete;
  SignalsDeferred& operator=(const SignalsDeferred&) = delete;
  ~SignalsDeferred() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

class SgxEnclave : public Enclave {
 public:
  explicit SgxEnclave(const char* signed_enclave) {
    SignalsDeferred deferred;
    check(sgx_create_enclave(signed_enclave, /*debug=*/0, nullptr, nullptr, &id_, nullptr));
  }

  ~SgxEnclave() override {
    SignalsDeferred deferred;
    sgx_destroy_enclave(id_);
  }

  Status seal_chunks(Handle key, uint64_t first, ByteView data, MutableByteView sealed) override {
    return transform(ecall_seal_chunks, key, first, data, sealed);
  }

  Status open_chunks(Handle key, uint64_t first, ByteView sealed, MutableByteView data) override {
    return transform(ecall_open_chunks, key, first, sealed, data);
  }

  Status call(ByteView request, MutableByteView reply, size_t& reply_size, Storage& storage) override {
    OcallServer server(storage);
    return enter(ecall_call, request.data(), request.size(), reply.data(), reply.size(), &reply_size);
  }

 private:
  // The SDK writes to an address that is no multiple of 8 a byte at a time, with a fence after each,
  // which is a hundred times slower than the cipher. Such output goes through a buffer of our own.
  template <typename Ecall>
  Status transform(Ecall ecall, Handle key, uint64_t first, ByteView in, MutableByteView out) {
    Bytes aligned(reinterpret_cast<uintptr_t>(out.data()) % 8 == 0 ? 0 : out.size());
    uint8_t* target = aligned.empty() ? out.data() : aligned.data();
    Status status = enter(ecall, key, first, in.data(), in.size(), target, out.size());
    std::copy(aligned.begin(), aligned.end(), out.begin());
    return status;
  }

  template <typename Ecall, typename... Arguments>
  Status enter(Ecall ecall, Arguments... arguments) {
    SignalsDeferred deferred;
    uint32_t status;
    sgx_status_t result = ecall(id_, &status, arguments...);
    // The enclave's heap could not take a copy of the arguments.
    if (result == SGX_ERROR_OUT_OF_MEMORY) return Status::kOutOfMemory;
    check(result);
    return Status{status};
  }

  sgx_enclave_id_t id_;
};

}  // namespace

Enclave* cloister_create_enclave(const char* signed_enclave) { return new SgxEnclave(signed_enclave); }

}  // namespace cloister
