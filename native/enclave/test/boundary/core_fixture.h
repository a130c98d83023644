#pragma once

#include "boundary/core.h"
#include "boundary/operations.h"
#include "crypto/keys.h"
#include "platform/process/process_platform.h"
#include "support/testing.h"

namespace cloister {

// A core that holds one known key, driven as its host would.
class CoreFixture : public testing::Test {
 protected:
  struct Result {
    Status status;
    Bytes buffer;
    size_t size;
  };

  static Bytes request(Operation operation, const std::vector<Bytes>& arguments) {
    Writer out;
    out.u8(kProtocolVersion).u8(static_cast<uint8_t>(operation));
    for (const Bytes& argument : arguments) out.bytes(argument);
    return out.take();
  }

  Result send(ByteView request) {
    Result result{Status::kOk, Bytes(Core::kReplyCapacity), SIZE_MAX};
    result.status = core.call(request, result.buffer, &result.size);
    return result;
  }

  // The first value of a call that must succeed.
  Bytes value(Operation operation, const std::vector<Bytes>& arguments) {
    Result result = send(request(operation, arguments));
    EXPECT_EQ(result.status, Status::kOk);
    return to_bytes(Reader(ByteView(result.buffer).first(result.size)).bytes());
  }

  static Handle number(const Bytes& handle) { return Reader(handle).u64(); }

  ProcessPlatform platform;
  Core core{platform};
  const SecretKey key = SecretKey(as_bytes("a key that must not come out ..."));
  const Bytes handle = value(Operation::kImport, {to_bytes(key)});
};

}  // namespace cloister
