#pragma once

#include "util/bytes.h"

namespace cloister::fuzz {

// Plays a script against a new core, and returns the status of each call. Throws Violation if the core breaks a
// promise.
std::vector<Status> play(ByteView script);

}  // namespace cloister::fuzz
