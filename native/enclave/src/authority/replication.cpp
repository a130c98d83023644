#include "authority/replication.h"

#include "authority/change.h"
#include "authority/refusing.h"
#include "authority/team.h"
#include "authority/text.h"

namespace cloister::authority {
namespace {

// So that a claim fits in a reply.
constexpr size_t kMaxEarlierEnclaves = 64;

bool has(const std::vector<Measurement>& enclaves, const Measurement& enclave) {
  return std::find(enclaves.begin(), enclaves.end(), enclave) != enclaves.end();
}

struct Request {
  ByteView record;
  ByteView administrator;
  Measurement measurement;
  keys::PublicKeys receiver;
};

struct Permit {
  Request request;
  // The enclaves that may hand the root over.
  std::vector<Measurement> senders;
};

Request read_request(const Id& team, ByteView record) {
  records::Fields fields = records::read_unsigned(record, Kind::kReplicationRequest);
  Request request{record, {}, {}, {}};
  fields.u64(1);
  request.administrator = fields.one(2);
  fields.u8(3);
  request.measurement = fields.array<sizeof(Measurement)>(4);
  require(fields.id(5) == team, Status::kNotAuthentic);
  request.receiver = fields.array<sizeof(keys::PublicKeys)>(6);
  fields.finish();
  return request;
}

Permit read_permit(const Id& team, const ed25519::PublicKey& auditor, ByteView record) {
  return refusing_as(Status::kBadApproval, [&] {
    records::Fields fields = records::read_signed(record, Kind::kPermit, team, auditor).fields;
    fields.u64(1);
    Permit permit{read_request(team, fields.one(2)), {}};
    while (fields.next_is(3)) permit.senders.push_back(fields.array<sizeof(Measurement)>(3));
    fields.one(4);
    fields.finish();
    return permit;
  });
}

SecretBytes root_context(const Id& team, const Request& request) {
  return context("handover", {team, sha256(request.record)});
}

// The terms that a team's id fixes.
struct Charter {
  Id team;
  ed25519::PublicKey team_key;
  ed25519::PublicKey auditor;
  bool two_person;
};

Charter read_charter(ByteView record) {
  // A charter has no parents, and names its own signer.
  constexpr size_t kSignerOffset = records::kPrefixSize + sizeof(Id) + sizeof(uint64_t) + sizeof(uint16_t);
  auto signer = to_array<sizeof(ed25519::PublicKey)>(record.slice(kSignerOffset, sizeof(ed25519::PublicKey)));
  records::Fields fields = records::read_signed(record, Kind::kCharter, Id{}, signer).fields;
  fields.u64(1);
  fields.one(2);
  return {sha256(record), signer, fields.array<32>(3), fields.flag(4)};
}

bool logs(const Charter& charter, ByteView entry, const Request& request) {
  records::Fields fields = records::read_signed(entry, Kind::kEntry, charter.team, charter.team_key).fields;
  for (uint8_t tag = 1; tag < 5; tag++) fields.maybe(tag);
  for (ByteView record : fields.all(5)) {
    Change change = read_change(record);
    if (change.operation == Change::Operation::kReplicate && change.device == request.receiver &&
        equal(change.name, request.administrator)) {
      return true;
    }
  }
  return false;
}

struct Sent {
  Measurement sender;
  std::vector<Measurement> earlier;
  ByteView sealed_root;
};

Sent read_handover(const Charter& charter, ByteView claim, const Request& request) {
  records::Fields fields = records::read_signed(claim, Kind::kClaim, charter.team, charter.team_key).fields;
  Sent sent{};
  fields.u64(1);
  fields.one(2);
  fields.u8(3);
  sent.sender = fields.array<sizeof(Measurement)>(4);
  require(fields.array<32>(5) == charter.auditor && fields.flag(6) == charter.two_person, Status::kNotAuthentic);
  while (fields.next_is(7)) sent.earlier.push_back(fields.array<sizeof(Measurement)>(7));
  fields.flag(8);
  require(fields.id(9) == sha256(request.record), Status::kNotAuthentic);
  sent.sealed_root = fields.one(10);
  fields.finish();
  return sent;
}

// Only protected hardware has checked who sent the root, so only its trail is worth keeping.
std::vector<Measurement> trail_after(const Platform& platform, Sent sent) {
  if (platform.kind() != EngineKind::kHardware) return {};
  if (sent.sender != platform.measurement() && !has(sent.earlier, sent.sender)) sent.earlier.push_back(sent.sender);
  require(sent.earlier.size() <= kMaxEarlierEnclaves, Status::kTooManyEnclaves);
  return std::move(sent.earlier);
}

}  // namespace

Candidacy request_authority(Platform& platform, const SecretKey& pass_key, const Id& team, ByteView administrator,
                            const Occasion& occasion) {
  check_name(administrator);
  auto receiver = platform.random<SecretKey>();
  Bytes request = begin_statement(platform, Kind::kReplicationRequest, occasion.time, administrator)
                      .field(5, team)
                      .field(6, keys::public_keys(receiver))
                      .finish();
  Bytes sealed = seal_receiver(platform, pass_key, sha256(request), receiver);
  return {report_on(platform, std::move(request), occasion.target), std::move(sealed)};
}

Reported hand_over(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, ByteView permit,
                   ByteView quote, const Occasion& occasion) {
  Authority authority = unseal(platform, pass_key, sealed_authority);
  auto [request, senders] = read_permit(authority.team, authority.auditor, permit);
  require(platform.kind() != EngineKind::kHardware || has(senders, platform.measurement()), Status::kUnapprovedSender);
  require_peer(platform, request.record, request.measurement, quote);

  Bytes sealed_root =
      keys::seal(platform, keys::recipient(request.receiver), root_context(authority.team, request), authority.root);
  Bytes claim = begin_claim(platform, authority, sealed_authority, occasion.time)
                    .field(9, sha256(request.record))
                    .field(10, sealed_root)
                    .sign(team_key(authority.root), authority.team);
  return report_on(platform, std::move(claim), occasion.target);
}

Bytes take_over(Platform& platform, const SecretKey& pass_key, ByteView sealed_receiver, const Handover& handover) {
  return refusing_as(Status::kBadHandover, [&] {
    Charter charter = read_charter(handover.charter);
    Permit permit = read_permit(charter.team, charter.auditor, handover.permit);
    const Request& request = permit.request;
    SecretKey receiver = unseal_receiver(platform, pass_key, sha256(request.record), sealed_receiver);
    require(logs(charter, handover.entry, request), Status::kNotAuthentic);

    // Whoever knows a root can sign the entry and the claim. The quote shows that nobody does.
    Sent sent = read_handover(charter, handover.claim, request);
    require(platform.kind() != EngineKind::kHardware || has(permit.senders, sent.sender), Status::kUnapprovedSender);
    require_peer(platform, handover.claim, sent.sender, handover.quote);

    SecretKey root(keys::unseal(receiver, root_context(charter.team, request), sent.sealed_root));
    require(team_key(root).public_key() == charter.team_key, Status::kNotAuthentic);
    return seal(platform, pass_key,
                {charter.team, root, charter.auditor, charter.two_person, to_bytes(request.administrator),
                 trail_after(platform, std::move(sent))});
  });
}

}  // namespace cloister::authority
