#include "boundary/core.h"
#include "platform/sgx/bridge.h"
#include "platform/sgx/sgx_platform.h"

namespace {

cloister::SgxPlatform platform;
cloister::Core core(platform);

}  // namespace

uint32_t ecall_seal_chunks(uint64_t key, uint64_t first_chunk, const uint8_t* data, size_t data_size, uint8_t* sealed,
                           size_t sealed_size) {
  return static_cast<uint32_t>(core.seal_chunks(key, first_chunk, {data, data_size}, {sealed, sealed_size}));
}

uint32_t ecall_open_chunks(uint64_t key, uint64_t first_chunk, const uint8_t* sealed, size_t sealed_size, uint8_t* data,
                           size_t data_size) {
  return static_cast<uint32_t>(core.open_chunks(key, first_chunk, {sealed, sealed_size}, {data, data_size}));
}

uint32_t ecall_call(const uint8_t* request, size_t request_size, uint8_t* reply, size_t reply_capacity,
                    size_t* reply_size) {
  return static_cast<uint32_t>(core.call({request, request_size}, {reply, reply_capacity}, reply_size));
}
