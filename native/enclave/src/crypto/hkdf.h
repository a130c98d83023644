#pragma once

#include "util/bytes.h"
#include "util/secret.h"

// HKDF-SHA-256 (RFC 5869).
namespace cloister::hkdf {

SecretKey extract(ByteView salt, ByteView input_key);

// Fills `out`, which holds at most 8,160 bytes.
void expand(const SecretKey& key, ByteView info, MutableByteView out);

}  // namespace cloister::hkdf
