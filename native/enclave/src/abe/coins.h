#pragma once

#include "crypto/keys.h"
#include "ibbe/scalar.h"

namespace cloister::abe {

// The random scalars of one key or ciphertext. They follow from a seed, so that a reader can encrypt again.
class Coins {
 public:
  explicit Coins(const SecretKey& seed) : seed_(seed) {}

  // 64 bytes are twice the size of r, so reducing leaves no measurable bias.
  ibbe::Scalar next() {
    return ibbe::Scalar::reduce(keys::kdf<64>(seed_, "scalar", context("abe-coin", {big_endian(drawn_++)})));
  }

 private:
  SecretKey seed_;
  uint32_t drawn_ = 0;
};

}  // namespace cloister::abe
