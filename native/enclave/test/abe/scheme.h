#pragma once

#include "abe/abe.h"
#include "abe/encoding.h"
#include "crypto/context.h"
#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister::abe {

// One attribute epoch, and a key to seal under it.
class AbeScheme : public testing::Test {
 protected:
  Bytes issue(const Bytes& terms) { return to_bytes(master.issue(platform, Terms(terms))); }
  Bytes seal_to(const Bytes& terms) { return seal(platform, epoch, Terms(terms), c, key); }

  bool opens(const Bytes& user_key, const Bytes& terms, const Bytes& sealed) {
    Status status = status_of([&] { EXPECT_TRUE(equal(unseal(user_key, epoch, Terms(terms), c, sealed), key)); });
    EXPECT_TRUE(status == Status::kOk || status == Status::kNotAuthentic);
    return status == Status::kOk;
  }

  TestPlatform platform;
  const MasterSecret master{SecretKey(Bytes(32, 1))};
  Epoch epoch{to_array<32>(Bytes(32, 2)), to_array<32>(Bytes(32, 3)), master.public_key()};
  SecretBytes c = context("test");
  const SecretKey key{Bytes(32, 4)};
};

}  // namespace cloister::abe
