#pragma once

#include "fuzz/script.h"
#include "fuzz/world.h"

namespace cloister::fuzz {

// A script that gives these bytes, with a form for each record, field and known value among them.
Script spell(const World& world, ByteView bytes);

// The same, but what the team signed is signed anew, and each object of its state is written out in place of its id.
Script spell_forged(const World& world, ByteView bytes);

}  // namespace cloister::fuzz
