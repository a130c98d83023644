#include <set>
#include <thread>

#include "boundary/core_fixture.h"
#include "support/test_platform.h"

namespace cloister {
namespace {

class GeneralCall : public CoreFixture {
 protected:
  // One good request for each operation on keys, the release last.
  std::vector<Bytes> good_requests() {
    Bytes recipient = to_bytes(keys::recipient(keys::public_keys(key)));
    return {
        request(Operation::kDescribe, {}),
        request(Operation::kGenerate, {}),
        request(Operation::kImport, {to_bytes(key)}),
        request(Operation::kDerive, {handle, purpose}),
        request(Operation::kCommit, {handle, purpose}),
        request(Operation::kPublicKeys, {handle}),
        request(Operation::kSign, {handle, purpose}),
        request(Operation::kWrap, {handle, purpose, handle}),
        request(Operation::kUnwrap, {handle, purpose, value(Operation::kWrap, {handle, purpose, handle})}),
        request(Operation::kEncrypt, {handle, purpose, purpose}),
        request(Operation::kDecrypt, {handle, purpose, value(Operation::kEncrypt, {handle, purpose, purpose})}),
        request(Operation::kSeal, {recipient, purpose, handle}),
        request(Operation::kUnseal, {handle, purpose, value(Operation::kSeal, {recipient, purpose, handle})}),
        request(Operation::kHybrid, {{0}, handle, handle, recipient}),
        request(Operation::kRelease, {handle}),
    };
  }

  void expect_refused(ByteView request, Status status) {
    Result result = send(request);
    EXPECT_EQ(result.status, status) << to_hex(request.first(std::min<size_t>(request.size(), 64)));
    EXPECT_EQ(result.size, 0u);
    EXPECT_TRUE(result.buffer == Bytes(Core::kReplyCapacity));
  }

  // The known key is still there, and no other has been added. It adds one itself.
  void expect_no_change() {
    EXPECT_EQ(value(Operation::kCommit, {handle, purpose}), to_bytes(keys::commit(key, purpose)));
    EXPECT_EQ(number(value(Operation::kGenerate, {})), number(handle) + 1);
  }

  const Bytes purpose = to_bytes(context("test"));
};

TEST_F(GeneralCall, DescribesItsEngine) { EXPECT_EQ(value(Operation::kDescribe, {}), Bytes{4}); }

TEST_F(GeneralCall, NoReplyHoldsKeyBytes) {
  std::vector<SecretKey> secrets{key, keys::kdf(key, "x25519", {}), keys::kdf(key, "ed25519", {}),
                                 keys::kdf(key, "chunks", {})};
  for (const char* use : {"derive", "wrap", "encrypt"}) secrets.push_back(keys::kdf(key, use, purpose));
  for (const Bytes& good : good_requests()) {
    Result result = send(good);
    EXPECT_EQ(result.status, Status::kOk) << to_hex(good);
    for (ByteView secret : secrets) {
      for (size_t i = 0; i < secret.size(); i += 8) EXPECT_FALSE(contains(result.buffer, secret.slice(i, 8)));
    }
  }
}

TEST_F(GeneralCall, ARequestThatIsCutOrExtendedChangesNothing) {
  for (const Bytes& good : good_requests()) {
    for (size_t size = 0; size < good.size(); size++) expect_refused(ByteView(good).first(size), Status::kMalformed);
    expect_refused(Writer().raw(good).u8(0), Status::kMalformed);
    expect_refused(Writer().raw(good).bytes({}), Status::kMalformed);
  }
  expect_no_change();
}

TEST_F(GeneralCall, NullOrSmallBuffersChangeNothing) {
  Bytes reply(Core::kReplyCapacity);
  size_t size;
  for (const Bytes& good : good_requests()) {
    EXPECT_EQ(core.call({nullptr, good.size()}, reply, &size), Status::kMalformed);
    EXPECT_EQ(core.call(good, {nullptr, reply.size()}, &size), Status::kMalformed);
    EXPECT_EQ(core.call(good, reply, nullptr), Status::kMalformed);
    EXPECT_EQ(core.call(good, MutableByteView(reply).from(1), &size), Status::kMalformed);
  }
  expect_no_change();
}

TEST_F(GeneralCall, OversizedRequestsChangeNothing) {
  expect_refused(request(Operation::kDerive, {handle, Bytes(Core::kMaxRequestSize)}), Status::kMalformed);
  expect_refused(request(Operation::kImport, {Bytes(33)}), Status::kMalformed);
  expect_refused(request(Operation::kEncrypt, {handle, purpose, Bytes(1025)}), Status::kMalformed);
  Bytes long_box = keys::encrypt(platform, key, purpose, Bytes(1025));
  expect_refused(request(Operation::kDecrypt, {handle, purpose, long_box}), Status::kNotAuthentic);
  expect_no_change();
}

TEST_F(GeneralCall, AnUnknownVersionOrOperationIsUnsupported) {
  expect_refused(Bytes{2, 2}, Status::kUnsupported);
  expect_refused(Bytes{1, 0}, Status::kUnsupported);
  expect_refused(Bytes{1, 255}, Status::kUnsupported);
  expect_no_change();
}

TEST_F(GeneralCall, ASealedUserKeyDoesNotBecomeAHandle) {
  Bytes sealed = keys::seal(platform, keys::recipient(keys::public_keys(key)), purpose, Bytes(96));
  expect_refused(request(Operation::kUnseal, {handle, purpose, sealed}), Status::kNotAuthentic);
  expect_no_change();
}

TEST_F(GeneralCall, AHandleWorksOnlyBetweenIssueAndRelease) {
  expect_refused(request(Operation::kPublicKeys, {Bytes(8)}), Status::kUnknownKey);
  expect_refused(request(Operation::kPublicKeys, {to_bytes(big_endian(number(handle) + 1))}), Status::kUnknownKey);
  EXPECT_EQ(send(request(Operation::kRelease, {handle})).status, Status::kOk);
  EXPECT_NE(value(Operation::kGenerate, {}), handle);
  expect_refused(request(Operation::kPublicKeys, {handle}), Status::kUnknownKey);
  expect_refused(request(Operation::kRelease, {handle}), Status::kUnknownKey);
}

TEST_F(GeneralCall, DamagedRequestsAreAnsweredOrCleanlyRefused) {
  TestPlatform dice;
  for (const Bytes& good : good_requests()) {
    for (int round = 0; round < 200; round++) {
      Bytes damaged = good;
      auto roll = dice.random<ByteArray<2>>();
      damaged[roll[0] % damaged.size()] ^= roll[1];
      Result result = send(damaged);
      EXPECT_NE(result.status, Status::kInternal) << to_hex(damaged);
      EXPECT_FALSE(contains(result.buffer, key)) << to_hex(damaged);
    }
  }
}

TEST(KeyTable, GivesConcurrentThreadsDistinctHandlesToTheirOwnKeys) {
  KeyTable table;
  std::vector<std::vector<Handle>> issued(8);
  std::vector<std::thread> threads;
  for (std::vector<Handle>& handles : issued) {
    threads.emplace_back([&, key = TestPlatform(threads.size()).random<SecretKey>()] {
      for (int i = 0; i < 2000; i++) {
        handles.push_back(table.add(key));
        EXPECT_TRUE(equal(table.get(handles.back()), key));
        if (i % 2 == 0) table.release(handles.back());
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::set<Handle> distinct;
  for (const std::vector<Handle>& handles : issued) distinct.insert(handles.begin(), handles.end());
  EXPECT_EQ(distinct.size(), 8u * 2000);
}

TEST(KeyTable, IsBounded) {
  KeyTable table;
  for (size_t i = 0; i < KeyTable::kCapacity; i++) table.add({});
  EXPECT_REFUSED(table.add({}), Status::kOutOfMemory);
  table.release(1);
  EXPECT_EQ(table.add({}), KeyTable::kCapacity + 1);
}

}  // namespace
}  // namespace cloister
