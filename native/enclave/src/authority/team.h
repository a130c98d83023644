#pragma once

#include "authority/identity.h"
#include "crypto/keys.h"
#include "ibbe/ibbe.h"
#include "records/record_reader.h"
#include "records/record_writer.h"

namespace cloister::authority {

using records::Kind;
using records::RecordWriter;

ed25519::SigningKey team_key(const SecretKey& root);

// A team's secrets and its storage, for the length of one call. No key from here may get a handle.
class Team {
 public:
  using EpochNonce = ByteArray<32>;
  using SlotNonce = ByteArray<16>;

  Team(Platform& platform, const Id& id, const SecretKey& root)
      : platform_(platform), id_(id), root_(root), key_(team_key(root)), master_(root) {}

  Platform& platform() const { return platform_; }
  const Id& id() const { return id_; }

  SecretKey group_key(const Id& group, const EpochNonce& nonce) const;
  SecretKey partition_key(const Id& group, const SlotNonce& nonce) const;
  SecretKey attribute_master_key(const EpochNonce& nonce) const;
  ibbe::UserKey user_key(const Identity& identity) const;
  ibbe::Broadcast broadcast_to(const Identities& members) const;

  Bytes load(const Id& id) const { return records::load(platform_, id); }
  Id store(ByteView object) const { return records::store(platform_, object); }

  Id sign_and_store(const RecordWriter& record, const records::Lineage& lineage = {}) const {
    return store(record.sign(key_, id_, lineage));
  }

  records::Verified verify(ByteView record, Kind kind) const {
    return records::read_signed(record, kind, id_, key_.public_key());
  }

 private:
  ibbe::IdentityHash hash(const Identity& identity) const;

  Platform& platform_;
  Id id_;
  SecretKey root_;
  ed25519::SigningKey key_;
  ibbe::MasterSecret master_;
};

}  // namespace cloister::authority
