#include "fuzz/spelling.h"

namespace cloister::fuzz {
namespace {

using records::Id;
using records::Kind;

bool starts_with(ByteView bytes, ByteView start) {
  return bytes.size() >= start.size() && equal(bytes.first(start.size()), start);
}

class Speller {
 public:
  Speller(const World& world, bool forges) : world_(world), forges_(forges) {}

  Script spell(ByteView bytes) {
    Writer script;
    for (Reader in(bytes); in.remaining() > 0;) script.raw(next(in));
    return script.take();
  }

 private:
  Script next(Reader& in) {
    ByteView rest = Reader(in).rest();
    if (const Bytes* object = object_to_forge(rest)) {
      in.raw(sizeof(Id));
      return form(Form::kStored, {spell(*object)});
    }
    for (size_t i = 0; i < world_.known.size(); i++) {
      if (!starts_with(rest, world_.known[i])) continue;
      in.raw(world_.known[i].size());
      return form(Form::kKnown, {literal(big_endian<uint8_t>(i))});
    }
    if (starts_with(rest, as_bytes(records::kMagic))) return record(in.raw(Reader(rest.from(6)).u32()));
    return literal(in.raw(1));
  }

  // Each is written out once. Only the first entry is, or a script would hold the whole log.
  const Bytes* object_to_forge(ByteView bytes) {
    if (!forges_ || bytes.size() < sizeof(Id)) return nullptr;
    auto found = world_.host.platform.objects.find(to_array<sizeof(Id)>(bytes.first(sizeof(Id))));
    if (found == world_.host.platform.objects.end()) return nullptr;
    Kind kind = records::kind_of(found->second);
    if (kind == Kind::kDelivery || kind == Kind::kApproval) return nullptr;
    if (kind == Kind::kEntry && !written_.empty()) return nullptr;
    return written_.insert(found->first).second ? &found->second : nullptr;
  }

  Script record(ByteView bytes) {
    Script kind = literal(big_endian(static_cast<uint8_t>(records::kind_of(bytes))));
    ByteView body = bytes.from(records::kPrefixSize);
    if (records::kind_of(bytes) >= Kind::kPowers) return form(Form::kRecord, {kind, fields(body)});

    Reader in(body.first(body.size() - sizeof(ed25519::Signature)));
    in.raw(sizeof(Id) + sizeof(uint64_t));
    in.raw(in.u16() * sizeof(Id));
    bool by_auditor = in.array<sizeof(ed25519::PublicKey)>() == world_.authority.auditor;
    if (!by_auditor && !forges_) return literal(bytes);
    Script head = spell(body.first(body.size() - sizeof(ed25519::Signature) - in.remaining()));
    return form(by_auditor ? Form::kByAuditor : Form::kByTeam, {kind, head, fields(in.rest())});
  }

  Script fields(ByteView bytes) {
    Writer script;
    for (Reader in(bytes); in.remaining() > 0;) {
      script.raw(literal(in.raw(1)));
      script.raw(form(Form::kSized, {spell(in.bytes())}));
    }
    return script.take();
  }

  const World& world_;
  bool forges_;
  std::set<Id> written_;
};

}  // namespace

Script spell(const World& world, ByteView bytes) { return Speller(world, false).spell(bytes); }

Script spell_forged(const World& world, ByteView bytes) { return Speller(world, true).spell(bytes); }

}  // namespace cloister::fuzz
