#pragma once

#include <initializer_list>

#include "util/writer.h"

// What the fuzzer mutates: a host's doings, as nested forms. Lengths, signatures and ids are worked out when a script
// is played, so a changed byte reaches the parser that stands behind them. Any bytes are a script.
//
//   script = (byte | kEscape kEscape | kEscape form script kEscape kEnd)…
namespace cloister::fuzz {

constexpr uint8_t kEscape = 0xf7;

// Each gives bytes in place of its content.
enum class Form : uint8_t {
  kEnd,
  kKnown,       // u8 index                  one of the world's values
  kReply,       // u8 age                    a value of an earlier reply; 0 is the latest
  kSized,       // bytes                     a u32 length, then the bytes
  kRepeated,    // u16 count ‖ bytes
  kFlipped,     // u16 place ‖ u8 mask ‖ bytes
  kRecord,      // kind ‖ body               an unsigned record
  kByAuditor,   // kind ‖ body               a record that the auditor has signed
  kByTeam,      // kind ‖ body               one that is forged with the team's root
  kApproved,    // changes                   two arguments: the changes, and the auditor's approval of them
  kStored,      // object                    its id, once the host has it
  kSealed,      // message                   sealed to the device, for the world's purpose
  kBackedUp,    // authority                 a box under the backup key
  kQuoted,      // statement                 a quote on it by an enclave like this one
  kEngine,      // u8 kind                   nothing; later calls run there
  kFault,       // u8 delay ‖ u8 fault       nothing; the platform fails once in the next call
  kCall,        // u8 room ‖ request         the first value of the reply, which has 512 bytes for each of `room`
  kSealChunks,  // handle ‖ first ‖ u8 excess ‖ input      the output, which has `excess` bytes more than it should
  kOpenChunks,  // the same
  kCount,
};

using Script = Bytes;

inline Script literal(ByteView bytes) {
  Script script;
  for (uint8_t byte : bytes) script.insert(script.end(), byte == kEscape ? 2 : 1, byte);
  return script;
}

inline Script form(Form name, std::initializer_list<ByteView> content) {
  Writer script;
  script.u8(kEscape).u8(static_cast<uint8_t>(name));
  for (ByteView part : content) script.raw(part);
  return script.u8(kEscape).u8(static_cast<uint8_t>(Form::kEnd)).take();
}

}  // namespace cloister::fuzz
