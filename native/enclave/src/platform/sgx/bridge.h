#pragma once

// The trusted side of cloister.edl. It is declared here so that this folder compiles without the
// SDK's code generator; with the SDK, the compiler holds it to the generated header.
#if __has_include("cloister_t.h")
#include "cloister_t.h"
#endif

#include <sgx_error.h>

#include <cstddef>
#include <cstdint>

extern "C" {
uint32_t ecall_seal_chunks(uint64_t key, uint64_t first_chunk, const uint8_t* data, size_t data_size, uint8_t* sealed,
                           size_t sealed_size);
uint32_t ecall_open_chunks(uint64_t key, uint64_t first_chunk, const uint8_t* sealed, size_t sealed_size, uint8_t* data,
                           size_t data_size);
uint32_t ecall_call(const uint8_t* request, size_t request_size, uint8_t* reply, size_t reply_capacity,
                    size_t* reply_size);

sgx_status_t ocall_load(uint32_t* status, const uint8_t* id, size_t offset, uint8_t* piece, size_t piece_size,
                        size_t* object_size);
sgx_status_t ocall_store(uint32_t* status, size_t object_size, size_t offset, const uint8_t* piece, size_t piece_size);
}
