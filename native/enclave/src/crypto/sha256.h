#pragma once

#include "util/bytes.h"

namespace cloister {

using Hash = ByteArray<32>;

Hash sha256(ByteView message);

}  // namespace cloister
