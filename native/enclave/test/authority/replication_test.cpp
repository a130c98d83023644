#include "authority/replication.h"

#include "authority/backup.h"
#include "authority/host.h"
#include "authority/team.h"

namespace cloister::authority::test {
namespace {

const Measurement kOld = {1};
const Measurement kNew = {2};
const Measurement kRogue = {3};
const Occasion kNow{kTime, {}};

// The quotes that real processors have made. No others verify.
using Intel = std::map<Bytes, attestation::Quoted>;

// One enclave on one machine. Its reports serve as quotes.
class Machine : public TestPlatform {
 public:
  Machine(Intel& intel, EngineKind kind, const Measurement& measurement, uint64_t seed)
      : TestPlatform(seed), intel_(intel), kind_(kind), measurement_(measurement) {
    machine_key = random<PlatformKey>();
  }

  EngineKind kind() const override { return kind_; }
  Measurement measurement() const override { return measurement_; }
  bool is_outdated(ByteView) const override { return updated; }

  Bytes report(ByteView, const ReportData& data) const override {
    Bytes quote = Writer().u8(static_cast<uint8_t>(kind_)).raw(measurement_).raw(data).take();
    if (kind_ == EngineKind::kHardware || kind_ == EngineKind::kDebugHardware) {
      intel_[quote] = {measurement_, kind_ == EngineKind::kDebugHardware, data};
    }
    return quote;
  }

  attestation::Quoted verify_quote(ByteView quote) const override {
    require(intel_.count(to_bytes(quote)) > 0, Status::kNotAuthentic);
    return intel_[to_bytes(quote)];
  }

  bool updated = false;

 private:
  Intel& intel_;
  EngineKind kind_;
  Measurement measurement_;
};

constexpr EngineKind kUnprotected[] = {EngineKind::kDebugHardware, EngineKind::kSimulation, EngineKind::kSoftware};

// A two-person team. The test knows its root, and so can put it in any enclave as if born there.
class Replication : public testing::Test, protected Host {
 protected:
  Replication() : Host(true) {}

  Machine machine(EngineKind kind, const Measurement& measurement) { return {intel, kind, measurement, ++seed}; }
  Bytes held_by(Machine& holder) { return seal(holder, pass_key, born); }
  Candidacy ask(Machine& asker) { return request_authority(asker, pass_key, team, as_bytes("Second"), kNow); }

  Bytes permit(ByteView request, const std::vector<Measurement>& senders = {kOld}) {
    RecordWriter record(Kind::kPermit);
    record.field(1, big_endian(kTime)).field(2, request);
    for (const Measurement& sender : senders) record.field(3, sender);
    return record.field(4, {}).sign(keys::signing_key(auditor), team);
  }

  static Bytes replicate(ByteView request) {
    ByteView receiver = request.from(request.size() - sizeof(keys::PublicKeys));
    return change(static_cast<Op>(10)).field(3, as_bytes("Second")).field(9, receiver).finish();
  }

  Bytes logged(ByteView request) {
    apply_approved({replicate(request)});
    return platform.objects.at(to_array<32>(head));
  }

  Reported send(Machine& from, const Reported& request, ByteView permit) {
    return hand_over(from, pass_key, held_by(from), permit, request.report, kNow);
  }

  Bytes take(Machine& to, const Candidacy& asked, ByteView permit, const Reported& sent) {
    Bytes entry = logged(asked.request.statement);
    return take_over(to, pass_key, asked.sealed_receiver,
                     {founding.charter, permit, entry, sent.statement, sent.report});
  }

  Intel intel;
  uint64_t seed = 100;
  const Authority born = unseal(platform, pass_key, founding.sealed_authority);
  Machine first = machine(EngineKind::kHardware, kOld);
  Machine second = machine(EngineKind::kHardware, kNew);
  const Candidacy asked = ask(second);
  const Bytes permitted = permit(asked.request.statement);
};

TEST_F(Replication, MovesTheRootAndTheTermsBetweenGenuineEnclaves) {
  Reported sent = send(first, asked.request, permitted);
  EXPECT_FALSE(contains(sent.statement, born.root));

  Authority copy = unseal(second, pass_key, take(second, asked, permitted, sent));
  EXPECT_TRUE(equal(copy.root, born.root));
  EXPECT_EQ(copy.team, team);
  EXPECT_EQ(copy.auditor, born.auditor);
  EXPECT_TRUE(copy.two_person);
  EXPECT_TRUE(equal(copy.administrator, as_bytes("Second")));
  EXPECT_EQ(copy.earlier, std::vector<Measurement>{kOld});
}

TEST_F(Replication, AClaimBindsTheTeamItsTermsAndItsPast) {
  Bytes sealed = take(second, asked, permitted, send(first, asked.request, permitted));
  for (bool updated : {false, true}) {
    second.updated = updated;
    Reported claim = attest(second, pass_key, sealed, kNow);
    EXPECT_EQ(intel.at(claim.report).report_data, report_data_of(claim.statement));
    auto fields = records::read_signed(claim.statement, Kind::kClaim, team, team_key(born.root).public_key()).fields;
    EXPECT_EQ(fields.u64(1), kTime);
    EXPECT_TRUE(equal(fields.one(2), as_bytes("Second")));
    EXPECT_EQ(fields.u8(3), 1);
    EXPECT_EQ(fields.id(4), kNew);
    EXPECT_EQ(fields.id(5), born.auditor);
    EXPECT_TRUE(fields.flag(6));
    EXPECT_EQ(fields.id(7), kOld);
    EXPECT_EQ(fields.flag(8), updated);
    fields.finish();
  }
}

TEST_F(Replication, HardwareSendsToNoOtherKindWhateverIsApproved) {
  for (EngineKind kind : kUnprotected) {
    Machine other = machine(kind, kNew);
    Reported request = ask(other).request;
    EXPECT_REFUSED(send(first, request, permit(request.statement)), Status::kUntrustedPeer);
  }
}

TEST_F(Replication, HardwareSendsOnlyToTheKeyAndMeasurementInTheQuote) {
  Machine laptop = machine(EngineKind::kSoftware, kNew);
  Reported borrowed{ask(laptop).request.statement, asked.request.report};
  EXPECT_REFUSED(send(first, borrowed, permit(borrowed.statement)), Status::kUntrustedPeer);

  Machine rogue = machine(EngineKind::kHardware, kRogue);
  Reported lie{borrowed.statement, rogue.report({}, report_data_of(borrowed.statement))};
  EXPECT_REFUSED(send(first, lie, permit(lie.statement)), Status::kUntrustedPeer);
}

TEST_F(Replication, NothingIsSentOrLoggedWithoutTheAuditor) {
  Machine laptop = machine(EngineKind::kSoftware, {});
  Bytes elsewhere = request_authority(second, pass_key, group_id(1), as_bytes("Second"), kNow).request.statement;
  EXPECT_REFUSED(send(laptop, asked.request, permit(elsewhere)), Status::kBadApproval);
  EXPECT_REFUSED(send(first, asked.request, permit(asked.request.statement, {kNew})), Status::kUnapprovedSender);
  EXPECT_REFUSED(apply({replicate(asked.request.statement)}), Status::kNotApproved);

  auditor = pass_key;
  for (Machine* from : {&first, &laptop}) {
    EXPECT_REFUSED(send(*from, asked.request, permit(asked.request.statement)), Status::kBadApproval);
    EXPECT_REFUSED(send(*from, asked.request, {}), Status::kBadApproval);
  }
}

TEST_F(Replication, HardwareTakesNoRootThatItsHostMayKnow) {
  for (EngineKind kind : kUnprotected) {
    Machine other = machine(kind, kOld);
    EXPECT_REFUSED(take(second, asked, permitted, send(other, asked.request, permitted)), Status::kUntrustedPeer);
  }

  Machine laptop = machine(EngineKind::kSoftware, kOld);
  Reported forged = send(laptop, asked.request, permitted);
  forged.report = send(first, asked.request, permitted).report;
  EXPECT_REFUSED(take(second, asked, permitted, forged), Status::kUntrustedPeer);

  Machine rogue = machine(EngineKind::kHardware, kRogue);
  forged.report = rogue.report({}, report_data_of(forged.statement));
  EXPECT_REFUSED(take(second, asked, permitted, forged), Status::kUntrustedPeer);

  Bytes backup = back_up(laptop, pass_key, held_by(laptop), auditor);
  EXPECT_REFUSED(restore(second, pass_key, team, backup, auditor), Status::kProtected);
}

TEST_F(Replication, ARootFromAnotherBuildNeedsTheAuditorAndStaysMarked) {
  Machine rogue = machine(EngineKind::kHardware, kRogue);
  Bytes careless = permit(asked.request.statement, {kRogue});
  Reported sent = send(rogue, asked.request, careless);
  EXPECT_REFUSED(take(second, asked, permitted, sent), Status::kUnapprovedSender);
  Bytes sealed = take(second, asked, careless, sent);

  Machine third = machine(EngineKind::kHardware, kNew);
  Candidacy again = ask(third);
  Bytes onwards = permit(again.request.statement, {kNew});
  Reported resent = hand_over(second, pass_key, sealed, onwards, again.request.report, kNow);
  EXPECT_EQ(unseal(third, pass_key, take(third, again, onwards, resent)).earlier, std::vector<Measurement>{kRogue});
}

TEST_F(Replication, AHandoverServesOneLoggedRequestInOneEnclave) {
  Reported sent = send(first, asked.request, permitted);
  Machine twin = machine(EngineKind::kHardware, kNew);
  EXPECT_REFUSED(take(twin, asked, permitted, sent), Status::kNotThisReceiver);

  Candidacy other = ask(second);
  EXPECT_REFUSED(take(second, other, permitted, sent), Status::kNotThisReceiver);
  EXPECT_REFUSED(take(second, other, permit(other.request.statement), sent), Status::kBadHandover);

  Bytes entry = logged(other.request.statement);
  Handover unlogged{founding.charter, permitted, entry, sent.statement, sent.report};
  EXPECT_REFUSED(take_over(second, pass_key, asked.sealed_receiver, unlogged), Status::kBadHandover);
  EXPECT_REFUSED(unseal(second, pass_key, asked.sealed_receiver), Status::kAuthorityDoesNotOpen);
}

TEST_F(Replication, EveryByteOfAnEnclavesSealCounts) {
  const Bytes sealed = held_by(first);
  for (size_t i = 0; i < sealed.size(); i++) {
    Bytes altered = sealed;
    altered[i] ^= 1;
    EXPECT_NE(status_of([&] { unseal(first, pass_key, altered); }), Status::kOk) << i;
  }
}

TEST_F(Replication, OnlyAnUnprotectedAuthorityIsBackedUp) {
  EXPECT_REFUSED(back_up(first, pass_key, held_by(first), auditor), Status::kProtected);
  for (EngineKind kind : kUnprotected) {
    Machine lost = machine(kind, kOld);
    Machine fresh = machine(EngineKind::kSoftware, {});
    Bytes backup = back_up(lost, pass_key, held_by(lost), auditor);
    EXPECT_TRUE(equal(unseal(fresh, pass_key, restore(fresh, pass_key, team, backup, auditor)).root, born.root));
    EXPECT_REFUSED(restore(fresh, pass_key, team, backup, pass_key), Status::kBadBackup);
    EXPECT_REFUSED(restore(fresh, pass_key, group_id(1), backup, auditor), Status::kBadBackup);
  }
}

}  // namespace
}  // namespace cloister::authority::test
