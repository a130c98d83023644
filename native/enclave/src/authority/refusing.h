#pragma once

#include "util/status.h"

namespace cloister::authority {

// Runs `action`, and says which input was at fault if it is refused as malformed or not authentic.
template <typename Action>
auto refusing_as(Status status, Action action) {
  try {
    return action();
  } catch (const Refusal& refusal) {
    require(refusal.status != Status::kMalformed && refusal.status != Status::kNotAuthentic, status);
    throw;
  }
}

}  // namespace cloister::authority
