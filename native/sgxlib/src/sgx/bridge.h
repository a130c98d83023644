#pragma once

// The untrusted side of cloister.edl. It is declared here so that this folder compiles without the
// SDK's code generator; with the SDK, the compiler holds it to the generated header.
#if __has_include("cloister_u.h")
#include "cloister_u.h"
#endif

#include <sgx_eid.h>
#include <sgx_error.h>

#include <cstddef>
#include <cstdint>

extern "C" {
sgx_status_t ecall_seal_chunks(sgx_enclave_id_t enclave, uint32_t* status, uint64_t key, uint64_t first_chunk,
                               const uint8_t* data, size_t data_size, uint8_t* sealed, size_t sealed_size);
sgx_status_t ecall_open_chunks(sgx_enclave_id_t enclave, uint32_t* status, uint64_t key, uint64_t first_chunk,
                               const uint8_t* sealed, size_t sealed_size, uint8_t* data, size_t data_size);
sgx_status_t ecall_call(sgx_enclave_id_t enclave, uint32_t* status, const uint8_t* request, size_t request_size,
                        uint8_t* reply, size_t reply_capacity, size_t* reply_size);
}
