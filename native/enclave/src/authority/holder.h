#pragma once

#include "authority/attribute_epoch.h"
#include "authority/entry.h"
#include "authority/holding.h"
#include "authority/key_pages.h"

namespace cloister::authority {

// Someone who has been granted terms: a value of the holders' tree.
//
// Their keys are sealed to a broadcast to their identity alone. So each of their devices opens
// them with its user key, one that is enrolled later too, and a reset shuts out all that they had.
struct Holder {
  // Keys for exactly this identity and holding.
  struct Keys {
    ibbe::Header header;
    KeyChain chain;
    // They are for this epoch and all before it. Not stored: it is the epoch of the tree's entry.
    std::optional<Id> epoch;
  };

  Identity identity;
  Holding holding;
  std::optional<Keys> keys;

  // Issues the keys that they lack for this epoch and all before it.
  void supply(const Team& team, AttributeEpochs& epochs, const Id& epoch, KeyPages& pages);

  // Call it once the pages are stored.
  Bytes write() const;
};

using Holders = std::map<Position, Holder>;

Holders load_holders(const Team& team, const GrantState& state);

}  // namespace cloister::authority
