#include "authority/set_up.h"

#include "authority/seal.h"
#include "authority/team.h"
#include "authority/text.h"

namespace cloister::authority {

Founding set_up(Platform& platform, const SecretKey& pass_key, const Terms& terms, uint64_t time) {
  check_name(terms.team_name);
  check_name(terms.administrator);

  auto root = platform.random<SecretKey>();
  Bytes powers = RecordWriter(Kind::kPowers).field(1, ibbe::MasterSecret(root).powers()).finish();
  Bytes charter = RecordWriter(Kind::kCharter)
                      .field(1, big_endian(time))
                      .field(2, terms.team_name)
                      .field(3, terms.auditor)
                      .flag(4, terms.two_person)
                      .field(5, big_endian(static_cast<uint8_t>(platform.kind())))
                      .field(6, records::store(platform, powers))
                      .sign(team_key(root), Id{});
  Authority authority{sha256(charter), root, terms.auditor, terms.two_person, to_bytes(terms.administrator)};
  return {charter, seal(platform, pass_key, authority)};
}

}  // namespace cloister::authority
