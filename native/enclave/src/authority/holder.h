#pragma once

#include "authority/attribute_epoch.h"
#include "authority/entry.h"
#include "authority/holding.h"

namespace cloister::authority {

// Someone who has been granted terms: a value of the holders' tree.
//
// Their keys are sealed to a broadcast to their identity alone. So each of their devices opens
// them with its user key, one that is enrolled later too, and a reset shuts out all that they had.
struct Holder {
  // Keys for exactly this identity and holding.
  struct Keys {
    ibbe::Header header;
    keys::PublicKeys recipient;
    // The page with the newest keys, which names the one before.
    std::optional<Id> page;
    // They are for this epoch and all before it. Not stored: it is the epoch of the tree's entry.
    std::optional<Id> epoch;
  };

  Identity identity;
  Holding holding;
  std::optional<Keys> keys;

  // Issues and stores the keys that they lack for this epoch and all before it, and returns their record.
  Bytes supply(const Team& team, AttributeEpochs& epochs, const Id& epoch);
};

using Holders = std::map<Position, Holder>;

Holders load_holders(const Team& team, const GrantState& state);

}  // namespace cloister::authority
