#pragma once

#include "util/secret.h"

namespace cloister::ibbe {

// One of blst's structs, zero at first. Every copy wipes itself, temporaries too.
template <typename Struct>
struct Wiped : Struct {
  Wiped() : Struct{} {}
  Wiped(const Wiped&) = default;
  Wiped& operator=(const Wiped&) = default;
  ~Wiped() { wipe(static_cast<Struct*>(this), sizeof(Struct)); }
};

}  // namespace cloister::ibbe
