#pragma once

#include "crypto/box.h"
#include "crypto/context.h"
#include "crypto/ed25519.h"
#include "crypto/hkdf.h"
#include "crypto/hpke.h"
#include "platform/platform.h"

// The constructions of docs/formats.md. No primitive sees a key itself: each use derives its own.
// `c` is an encoded context. Whatever does not open, for any reason, is refused as not authentic.
namespace cloister::keys {

using Commitment = ByteArray<32>;
using Wrapped = ByteArray<SecretKey::size() + box::kOverhead>;
// An X25519 key, then an Ed25519 key.
using PublicKeys = ByteArray<64>;

template <size_t N = 32>
Secret<N> kdf(const SecretKey& key, std::string_view use, ByteView c) {
  Secret<N> out;
  hkdf::expand(key, context(use, {c}), out);
  return out;
}

SecretKey derive(const SecretKey& key, ByteView c);
Commitment commit(const SecretKey& key, ByteView c);

Wrapped wrap(Platform& platform, const SecretKey& wrapping_key, ByteView c, const SecretKey& key);
SecretKey unwrap(const SecretKey& wrapping_key, ByteView c, ByteView wrapped);

// For data that the host may see again. `decrypt` cannot open what `wrap` made.
Bytes encrypt(Platform& platform, const SecretKey& key, ByteView c, ByteView data);
SecretBytes decrypt(const SecretKey& key, ByteView c, ByteView box);

PublicKeys public_keys(const SecretKey& key);
ed25519::SigningKey signing_key(const SecretKey& key);

// The half of someone's public keys that `seal` takes.
x25519::PublicKey recipient(const PublicKeys& keys);

Bytes seal(Platform& platform, const x25519::PublicKey& recipient, ByteView c, ByteView message);
SecretBytes unseal(const SecretKey& key, ByteView c, ByteView sealed);

}  // namespace cloister::keys
