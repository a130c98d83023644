#include "crypto/sha256.h"

#include <sodium/crypto_hash_sha256.h>

namespace cloister {

Hash sha256(ByteView message) {
  Hash hash;
  crypto_hash_sha256(hash.data(), message.data(), message.size());
  return hash;
}

}  // namespace cloister
