#pragma once

#include "crypto/aes_gcm.h"
#include "crypto/x25519.h"
#include "platform/platform.h"

// Single-shot HPKE (RFC 9180) in base mode: DHKEM(X25519, HKDF-SHA256), HKDF-SHA256, AES-256-GCM.
// It hides a message from all but the recipient, and says nothing about who sent it.
namespace cloister::hpke {

constexpr size_t kOverhead = sizeof(x25519::PublicKey) + AesGcm::kTagSize;

// The encapsulated key, the ciphertext and the tag.
Bytes seal(Platform& platform, const x25519::PublicKey& recipient, ByteView info, ByteView aad, ByteView plain);

// Refuses whatever does not open as not authentic.
SecretBytes open(const SecretKey& private_key, ByteView info, ByteView aad, ByteView sealed);

}  // namespace cloister::hpke
