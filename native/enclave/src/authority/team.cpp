#include "authority/team.h"

namespace cloister::authority {

ed25519::SigningKey team_key(const SecretKey& root) {
  return keys::signing_key(keys::derive(root, context("team-key")));
}

SecretKey Team::group_key(const Id& group, const EpochNonce& nonce) const {
  return keys::derive(root_, context("group-key", {id_, group, nonce}));
}

SecretKey Team::partition_key(const Id& group, const SlotNonce& nonce) const {
  return keys::derive(root_, context("partition-key", {id_, group, nonce}));
}

SecretKey Team::attribute_master_key(const EpochNonce& nonce) const {
  return keys::derive(root_, context("attribute-master-key", {id_, nonce}));
}

ibbe::UserKey Team::user_key(const Identity& identity) const { return master_.extract(hash(identity)); }

ibbe::Broadcast Team::broadcast_to(const Identities& members) const {
  std::vector<ibbe::IdentityHash> hashes;
  hashes.reserve(members.size());
  for (const Identity& member : members) hashes.push_back(hash(member));
  return master_.encrypt(platform_, hashes);
}

ibbe::IdentityHash Team::hash(const Identity& identity) const {
  return ibbe::hash_identity(id_, identity.address(), identity.generation());
}

}  // namespace cloister::authority
