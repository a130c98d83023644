#include "authority/backup.h"

#include "authority/refusing.h"
#include "authority/seal.h"
#include "crypto/keys.h"

namespace cloister::authority {

Bytes back_up(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, const SecretKey& backup_key) {
  require(platform.kind() != EngineKind::kHardware, Status::kProtected);
  Authority authority = unseal(platform, pass_key, sealed_authority);
  return keys::encrypt(platform, backup_key, context("backup-authority", {authority.team}), write_authority(authority));
}

Bytes restore(Platform& platform, const SecretKey& pass_key, const records::Id& team, ByteView backup,
              const SecretKey& backup_key) {
  require(platform.kind() != EngineKind::kHardware, Status::kProtected);
  Authority authority = refusing_as(Status::kBadBackup, [&] {
    return read_authority(team, keys::decrypt(backup_key, context("backup-authority", {team}), backup));
  });
  return seal(platform, pass_key, authority);
}

}  // namespace cloister::authority
