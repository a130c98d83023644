#pragma once

#include "util/bytes.h"

// What the authority is willing to sign as text: UTF-8 with no control character.
namespace cloister::authority {

// Of a team, an administrator or a group.
void check_name(ByteView name);

// NFC, and lower case beyond ASCII, need Unicode's tables and are left to the host. An address that
// breaks them is merely another identity, which an auditor would have to approve like any other.
void check_address(ByteView address);

}  // namespace cloister::authority
