#pragma once

#include "util/bytes.h"

namespace cloister {

// Whether the bytes are UTF-8 with no control character, and none that `forbidden` names.
bool is_text(ByteView text, bool (*forbidden)(char32_t) = nullptr);

}  // namespace cloister
