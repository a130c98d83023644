#include "fuzz/player.h"

#include "boundary/operations.h"
#include "crypto/chunks.h"
#include "fuzz/referee.h"
#include "fuzz/script.h"

namespace cloister::fuzz {
namespace {

// A script ends where it would pass one of these.
constexpr size_t kMaxDepth = 40;
constexpr size_t kMaxCalls = 8;
constexpr size_t kMaxWritten = 4 << 20;
constexpr size_t kRoomUnit = 512;

struct Exhausted {};

Bytes record(ByteView content, const ed25519::SigningKey* signer = nullptr) {
  Reader in(content);
  Writer out;
  out.raw(as_bytes(records::kMagic)).u8(records::kVersion).u8(in.u8());
  out.u32(records::kPrefixSize + in.remaining() + (signer != nullptr ? sizeof(ed25519::Signature) : 0)).raw(in.rest());
  if (signer != nullptr) out.raw(signer->sign(out));
  return out.take();
}

bool is_set_up(ByteView request) {
  return request.size() > 1 && request.data()[1] == static_cast<uint8_t>(Operation::kSetUp);
}

class Player {
 public:
  Player(ByteView script, SetUp set_up) : script_(script), set_up_(set_up) {}

  std::vector<Status> play() && {
    try {
      while (script_.remaining() > 0) content(0);
    } catch (const Exhausted&) {
      // What was played so far has been judged.
    }
    return statuses_;
  }

 private:
  Bytes content(size_t depth) {
    if (depth > kMaxDepth) throw Exhausted();
    Writer out;
    while (script_.remaining() > 0) {
      uint8_t byte = script_.u8();
      bool is_escaped = byte == kEscape && script_.remaining() > 0;
      if (is_escaped) byte = script_.u8();
      if (!is_escaped || byte == kEscape) {
        out.u8(byte);
        continue;
      }
      auto name = static_cast<Form>(byte % static_cast<uint8_t>(Form::kCount));
      if (name == Form::kEnd) break;
      Bytes inner = content(depth + 1);
      conduct_.written.push_back(inner);
      Bytes value = evaluate(name, inner);
      spend(value.size());
      out.raw(value);
    }
    return out.take();
  }

  Bytes evaluate(Form name, ByteView content) {
    Reader in(content);
    if (name == Form::kCall) return content.empty() ? Bytes() : call(in);
    if (name == Form::kSealChunks || name == Form::kOpenChunks) {
      return content.size() <= 2 * sizeof(uint64_t) ? Bytes() : run_chunks(name == Form::kSealChunks, in);
    }
    try {
      return compose(name, in);
    } catch (const Refusal&) {
      // Content that is too short for its form.
      return {};
    }
  }

  Bytes compose(Form name, Reader& in) {
    switch (name) {
      case Form::kKnown:
        return world_.known[in.u8() % world_.known.size()];
      case Form::kReply:
        return replies_.empty() ? Bytes() : replies_.rbegin()[in.u8() % replies_.size()];
      case Form::kSized:
        return Writer().bytes(in.rest()).take();
      case Form::kRepeated:
        return repeated(in);
      case Form::kFlipped:
        return flipped(in);
      case Form::kRecord:
        return record(in.rest());
      case Form::kByAuditor: {
        conduct_.has_approved = true;
        static const ed25519::SigningKey auditor = keys::signing_key(world_.host.auditor);
        return record(in.rest(), &auditor);
      }
      case Form::kByTeam: {
        conduct_.has_forged = true;
        static const ed25519::SigningKey team = authority::team_key(world_.authority.root);
        return record(in.rest(), &team);
      }
      case Form::kApproved:
        return approved(in.rest());
      case Form::kStored:
        return to_bytes(platform_.plant(in.rest()));
      case Form::kSealed: {
        static const x25519::PublicKey device = keys::recipient(keys::public_keys(world_.key(World::kDevice)));
        return keys::seal(platform_, device, world_.purpose, in.rest());
      }
      case Form::kBackedUp:
        return keys::encrypt(platform_, world_.key(World::kBackup), context("backup-authority", {world_.host.team}),
                             in.rest());
      case Form::kQuoted:
        spend(kMaxWritten / kMaxCalls);
        return world_.quote(in.rest());
      case Form::kEngine:
        platform_.engine = static_cast<EngineKind>((in.u8() + 3) % 4 + 1);
        return {};
      default:
        fault_ = {in.u8(), in.u8()};
        return {};
    }
  }

  Bytes repeated(Reader& in) {
    size_t count = in.u16();
    ByteView unit = in.rest();
    if (count * unit.size() > kMaxWritten) throw Exhausted();
    Bytes out;
    while (count-- > 0 && !unit.empty()) out.insert(out.end(), unit.begin(), unit.end());
    return out;
  }

  static Bytes flipped(Reader& in) {
    size_t place = in.u16();
    uint8_t mask = in.u8();
    Bytes bytes = to_bytes(in.rest());
    if (!bytes.empty()) bytes[place % bytes.size()] ^= mask;
    return bytes;
  }

  Bytes approved(ByteView changes) {
    conduct_.has_approved = true;
    std::vector<Bytes> each;
    for (ByteView change : records::split(changes)) each.push_back(to_bytes(change));
    return Writer().bytes(changes).bytes(world_.host.approve(each)).take();
  }

  Bytes call(Reader& in) {
    size_t room = in.u8() * kRoomUnit;
    ByteView request = in.rest();
    if (set_up_ == SetUp::kCutShort && is_set_up(request)) fault_ = {0, 0};
    begin_call();
    return note(referee_.call(request, room));
  }

  Bytes run_chunks(bool seals, Reader& in) {
    Handle key = in.u64();
    uint64_t first = in.u64();
    auto excess = static_cast<int8_t>(in.u8());
    Bytes input = to_bytes(in.rest());
    int64_t size = input.size();
    int64_t chunk_size = seals ? chunks::kDataSize : chunks::kSealedSize;
    int64_t overhead = std::max<int64_t>(1, (size + chunk_size - 1) / chunk_size) * box::kOverhead;
    size_t room = std::max<int64_t>(0, size + (seals ? overhead : -overhead) + excess);
    begin_call();
    return note(seals ? referee_.seal_chunks(key, first, input, room) : referee_.open_chunks(key, first, input, room));
  }

  void begin_call() {
    if (statuses_.size() == kMaxCalls) throw Exhausted();
    platform_.fault = std::exchange(fault_, std::nullopt);
  }

  Bytes note(const Referee::Outcome& outcome) {
    statuses_.push_back(outcome.status);
    replies_.insert(replies_.end(), outcome.values.begin(), outcome.values.end());
    return outcome.values.empty() ? Bytes() : outcome.values.front();
  }

  void spend(size_t bytes) {
    if ((written_ += bytes) > kMaxWritten) throw Exhausted();
  }

  Reader script_;
  SetUp set_up_;
  const World& world_ = World::get();
  UnreliablePlatform platform_{world_.host.platform.objects, world_.quote_root};
  Referee::Conduct conduct_;
  Referee referee_{world_, platform_, conduct_};
  std::optional<UnreliablePlatform::Fault> fault_;
  std::vector<Bytes> replies_;
  std::vector<Status> statuses_;
  size_t written_ = 0;
};

}  // namespace

std::vector<Status> play(ByteView script, SetUp set_up) { return Player(script, set_up).play(); }

}  // namespace cloister::fuzz
