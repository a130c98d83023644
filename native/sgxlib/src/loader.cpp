#include <dlfcn.h>

#include <stdexcept>

#include "enclave.h"
#include "processor.h"

namespace cloister {

std::unique_ptr<Enclave> open_sgx(const std::string& loader, const std::string& signed_enclave, bool simulated) {
  require_enclave_instructions();

  // Never unloaded: the run-time leaves thread destructors behind. RTLD_DEEPBIND puts
  // sgx/keep_signal_handlers.cpp between the simulator and the C library.
  void* library = dlopen(loader.c_str(), RTLD_NOW | RTLD_LOCAL | (simulated ? RTLD_DEEPBIND : 0));
  void* create = library == nullptr ? nullptr : dlsym(library, "cloister_create_enclave");
  if (create == nullptr) {
    const char* cause = dlerror();
    throw std::runtime_error(std::string("the SGX run-time does not load (") + (cause ? cause : "unknown cause") +
                             (simulated ? "); build again with SGX_SDK set" : "); install Intel's libsgx-urts"));
  }
  return std::unique_ptr<Enclave>(reinterpret_cast<decltype(&cloister_create_enclave)>(create)(signed_enclave.c_str()));
}

}  // namespace cloister
