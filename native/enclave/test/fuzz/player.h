#pragma once

#include "util/bytes.h"

namespace cloister::fuzz {

// A team's powers take most of a second, and depend on no argument. A set-up that is cut short gets no randomness.
enum class SetUp { kWhole, kCutShort };

// Plays a script against a new core, and returns the status of each call. Throws Violation if the core breaks a
// promise.
std::vector<Status> play(ByteView script, SetUp set_up);

}  // namespace cloister::fuzz
