#include "crypto/sha256.h"

#include <blst.h>

namespace cloister {

Hash sha256(ByteView message) {
  Hash hash;
  blst_sha256(hash.data(), message.data(), message.size());
  return hash;
}

}  // namespace cloister
