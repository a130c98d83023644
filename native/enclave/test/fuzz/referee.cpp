#include "fuzz/referee.h"

#include "authority/change.h"
#include "boundary/operations.h"
#include "crypto/chunks.h"

namespace cloister::fuzz {
namespace {

using records::Kind;

// The sanitizers do not see into assembly, so outputs have a margin that must stay as it was.
constexpr size_t kMargin = 64;
constexpr uint8_t kUntouched = 0xaa;

void promise(bool kept, const char* what) {
  if (!kept) throw Violation(what);
}

bool is_one_of(Operation operation, std::initializer_list<Operation> operations) {
  return std::count(operations.begin(), operations.end(), operation) > 0;
}

bool gives_handle(ByteView request) {
  using O = Operation;
  Reader in(request.from(1));
  auto operation = static_cast<O>(in.u8());
  if (operation == O::kHybrid) return *in.bytes().begin() == 1;
  return is_one_of(operation, {O::kGenerate, O::kImport, O::kDerive, O::kUnwrap, O::kUnseal, O::kOpenBroadcast,
                               O::kUnsealWithTerms});
}

// The only value of a reply, or nothing if there is none.
Bytes ask(Core& core, Operation operation, std::initializer_list<ByteView> arguments) {
  Writer request;
  request.u8(kProtocolVersion).u8(static_cast<uint8_t>(operation));
  for (ByteView argument : arguments) request.bytes(argument);
  ByteArray<Core::kReplyCapacity> reply;
  size_t size = 0;
  core.call(request, reply, &size);
  return size == 0 ? Bytes() : to_bytes(Reader(reply).bytes());
}

// Calls action(hash of key, number and box, data) for each chunk of a run.
template <typename Action>
void for_each_chunk(const SecretKey& key, uint64_t number, ByteView sealed, ByteView data, Action action) {
  Reader plain(data);
  promise(!sealed.empty() && sealed.size() <= chunks::kMaxRun * chunks::kSealedSize, "a run has 1 to 16 chunks");
  for (Reader boxes(sealed); boxes.remaining() > 0; number++) {
    ByteView box = boxes.raw(std::min(chunks::kSealedSize, boxes.remaining()));
    action(sha256(Writer().raw(key).u64(number).raw(box)), plain.raw(box.size() - box::kOverhead));
  }
  promise(plain.remaining() == 0, "a run's sizes agree");
}

}  // namespace

Referee::Referee(const World& world, UnreliablePlatform& platform, const Conduct& conduct)
    : world_(world), platform_(platform), conduct_(conduct), core_(platform), secrets_(world.secrets) {
  for (const SecretKey& key : world.keys) {
    last_handle_ = Reader(ask(core_, Operation::kImport, {key})).u64();
    keys_[last_handle_] = key;
    secrets_.add_key(key);
  }
}

// The outcome's one value is the output, cut to the size that the ecall gives.
template <typename Ecall>
Referee::Outcome Referee::watch(size_t room, Ecall ecall) {
  platform_.drawn.clear();
  platform_.shown.clear();
  platform_.stored.clear();
  Bytes output(room + kMargin, kUntouched);
  size_t size = room;
  Status status = ecall(MutableByteView(output).first(room), size);
  platform_.fault.reset();

  promise(status != Status::kInternal || conduct_.has_forged, "no input shows a bug");
  promise(status != Status::kOutOfMemory, "no input exhausts memory");
  promise(size <= room && equal(ByteView(output).from(room), Bytes(kMargin, kUntouched)), "output stays in its room");
  output.resize(room);
  if (status != Status::kOk) {
    promise(output == Bytes(room), "a refusal zeroes the output");
    for (const Bytes& object : platform_.stored) {
      promise(records::kind_of(object) != Kind::kEntry, "a refusal stores no entry");
    }
    output.clear();
  }
  // Each draw of a key's size is a secret, unless it is an epoch's nonce.
  std::set<Bytes> nonces;
  for (const Bytes& object : platform_.shown) nonces.insert(secrets_.add_epoch(world_.team, object));
  for (const Bytes& drawn : platform_.drawn) {
    if (drawn.size() >= SecretKey::size() && nonces.count(drawn) == 0) secrets_.add(drawn);
  }
  output.resize(std::min(size, output.size()));
  return {status, {output}};
}

Referee::Outcome Referee::call(ByteView request, size_t room) {
  // A copy of the exact size lets the sanitizer see any read past its end.
  Bytes copy = to_bytes(request);
  Outcome outcome = watch(room, [&](MutableByteView reply, size_t& size) { return core_.call(copy, reply, &size); });
  Bytes reply = std::exchange(outcome.values, {}).front();
  for (Reader in(reply); in.remaining() > 0;) outcome.values.push_back(to_bytes(in.bytes()));

  bool one_is_new = outcome.status == Status::kOk && gives_handle(request);
  if (one_is_new) promise(equal(outcome.values.at(0), big_endian(last_handle_ + 1)), "handles count up");
  if (outcome.status == Status::kOk) check_answer(request, outcome);
  check_handles(one_is_new);
  check_secrecy(reply);
  return outcome;
}

Referee::Outcome Referee::seal_chunks(Handle key, uint64_t first, ByteView data, size_t room) {
  Outcome outcome = watch(room, [&](MutableByteView out, size_t&) { return core_.seal_chunks(key, first, data, out); });
  if (outcome.status == Status::kOk) {
    for_each_chunk(keys_.at(key), first, outcome.values[0], data,
                   [&](const Hash& chunk, ByteView plain) { chunks_[chunk] = to_bytes(plain); });
    Bytes opened(data.size());
    promise(core_.open_chunks(key, first, outcome.values[0], opened) == Status::kOk && equal(opened, data),
            "sealed chunks open");
  }
  check_handles(false);
  check_secrecy(outcome.values[0]);
  return outcome;
}

Referee::Outcome Referee::open_chunks(Handle key, uint64_t first, ByteView sealed, size_t room) {
  Outcome outcome =
      watch(room, [&](MutableByteView out, size_t&) { return core_.open_chunks(key, first, sealed, out); });
  if (outcome.status == Status::kOk) {
    for_each_chunk(keys_.at(key), first, sealed, outcome.values[0], [&](const Hash& chunk, ByteView plain) {
      promise(chunks_.count(chunk) > 0 && equal(chunks_[chunk], plain), "only what was sealed opens");
    });
  }
  check_handles(false);
  return outcome;
}

void Referee::check_answer(ByteView request, const Outcome& outcome) {
  Reader in(request.from(1));
  auto operation = static_cast<Operation>(in.u8());
  bool lets_in = is_one_of(operation, {Operation::kHandOver, Operation::kTakeOver, Operation::kIssueToMachine});
  if (operation == Operation::kRelease) {
    ByteView handle = in.bytes();
    promise(keys_.erase(Reader(handle).u64()) == 1 && ask(core_, Operation::kCommit, {handle, {}}).empty(),
            "a release ends a handle");
  } else if (operation == Operation::kApply) {
    promise(!platform_.stored.empty() && equal(outcome.values.at(0), sha256(platform_.stored.back())),
            "the entry is stored last");
    for (int skipped = 0; skipped < 4; skipped++) in.bytes();
    for (ByteView change : records::split(in.bytes())) lets_in |= authority::read_change(change).needs_approval(false);
  } else if (operation != Operation::kSetUp) {
    promise(platform_.shown.empty(), "only setting up and applying store anything");
  }
  promise(!lets_in || conduct_.has_approved || conduct_.has_forged, "letting in needs the auditor");
}

// The next handle shows how many were issued, and a key that is wrapped under a known one can be read.
void Referee::check_handles(bool one_is_new) {
  Handle fresh = one_is_new ? ++last_handle_ : 0;
  SecretKey probe_key;
  Bytes probe = ask(core_, Operation::kImport, {probe_key});
  promise(equal(probe, big_endian(++last_handle_)), "no handle is leaked");
  auto key_of = [&](Handle handle) {
    Bytes wrapped = ask(core_, Operation::kWrap, {probe, {}, big_endian(handle)});
    promise(!wrapped.empty(), "no handle is lost");
    return keys::unwrap(probe_key, {}, wrapped);
  };
  for (const auto& [handle, key] : keys_) promise(equal(key_of(handle), key), "a handle keeps its key");
  if (one_is_new) secrets_.add_key(keys_[fresh] = key_of(fresh));
  ask(core_, Operation::kRelease, {probe});
}

void Referee::check_secrecy(ByteView output) {
  promise(!secrets_.leak_in(output, conduct_.written), "no output holds a key");
  for (const Bytes& object : platform_.shown) {
    promise(!secrets_.leak_in(object, conduct_.written), "no object holds a key");
  }
}

}  // namespace cloister::fuzz
