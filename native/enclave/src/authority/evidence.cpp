#include "authority/evidence.h"

#include "attestation/quote.h"
#include "authority/team.h"

namespace cloister::authority {

ReportData report_data_of(ByteView statement) {
  ReportData data{};
  copy_exactly(sha256(context("report", {statement})), MutableByteView(data).first(sizeof(Hash)));
  return data;
}

RecordWriter begin_statement(const Platform& platform, Kind kind, uint64_t time, ByteView administrator) {
  RecordWriter statement(kind);
  statement.field(1, big_endian(time)).field(2, administrator);
  statement.field(3, big_endian(static_cast<uint8_t>(platform.kind()))).field(4, platform.measurement());
  return statement;
}

RecordWriter begin_claim(const Platform& platform, const Authority& authority, ByteView sealed_authority,
                         uint64_t time) {
  RecordWriter claim = begin_statement(platform, Kind::kClaim, time, authority.administrator);
  claim.field(5, authority.auditor).flag(6, authority.two_person);
  for (const Measurement& enclave : authority.earlier) claim.field(7, enclave);
  claim.flag(8, has_outdated_seal(platform, sealed_authority));
  return claim;
}

Reported report_on(const Platform& platform, Bytes statement, ByteView target) {
  Bytes report = platform.report(target, report_data_of(statement));
  return {std::move(statement), std::move(report)};
}

Reported attest(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, const Occasion& occasion) {
  Authority authority = unseal(platform, pass_key, sealed_authority);
  RecordWriter claim = begin_claim(platform, authority, sealed_authority, occasion.time);
  return report_on(platform, claim.sign(team_key(authority.root), authority.team), occasion.target);
}

void require_peer(const Platform& platform, ByteView statement, const Measurement& measurement, ByteView quote) {
  if (platform.kind() != EngineKind::kHardware) return;
  attestation::Quoted peer;
  try {
    peer = platform.verify_quote(quote);
  } catch (const Refusal&) {
    throw Refusal{Status::kUntrustedPeer};
  }
  require(!peer.debug && peer.measurement == measurement && peer.report_data == report_data_of(statement),
          Status::kUntrustedPeer);
}

}  // namespace cloister::authority
