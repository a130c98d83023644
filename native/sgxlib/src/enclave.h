#pragma once

#include <memory>
#include <string>

#include "boundary/key_table.h"
#include "host/ocalls.h"

namespace cloister {

// A running core, as its host sees it. What the core refuses is a Status. A failure of the SGX
// run-time is a std::runtime_error, whose message a user can act on.
class Enclave {
 public:
  virtual ~Enclave() = default;
  virtual Status seal_chunks(Handle key, uint64_t first, ByteView data, MutableByteView sealed) = 0;
  virtual Status open_chunks(Handle key, uint64_t first, ByteView sealed, MutableByteView data) = 0;
  virtual Status call(ByteView request, MutableByteView reply, size_t& reply_size, Storage& storage) = 0;
};

std::unique_ptr<Enclave> open_software();

// Starts a signed enclave through one of the two loader libraries.
std::unique_ptr<Enclave> open_sgx(const std::string& loader, const std::string& signed_enclave, bool simulated);

// What a loader library exports. The caller owns the result.
extern "C" [[gnu::visibility("default")]] Enclave* cloister_create_enclave(const char* signed_enclave);

}  // namespace cloister
