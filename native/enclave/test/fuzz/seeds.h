#pragma once

#include "boundary/operations.h"
#include "fuzz/script.h"
#include "fuzz/world.h"

// The scripts that fuzzing starts from. Every call in them succeeds, and together they make every kind of call.
namespace cloister::fuzz {

// The chunk calls, and operations 1 to 24.
std::vector<Script> key_seeds();

// Operations 32 to 44, by an administrator with genuine state and an auditor who signs anything.
std::vector<Script> authority_seeds();

// Operations 33, 37 and 44, by a host that knows a team's root and so can forge its state.
std::vector<Script> forged_seeds();

inline Script sized(ByteView script) { return form(Form::kSized, {script}); }
inline Script handle(World::Key key) { return literal(big_endian<uint64_t>(key)); }
inline Script reply(uint8_t age) { return form(Form::kReply, {Bytes{age}}); }

// A call whose arguments have their lengths already.
inline Script raw_call(Operation operation, ByteView arguments) {
  constexpr uint8_t kRoom = 16;
  return form(Form::kCall, {Bytes{kRoom, kProtocolVersion, static_cast<uint8_t>(operation)}, arguments});
}

inline Script call(Operation operation, std::initializer_list<ByteView> arguments) {
  Writer all;
  for (ByteView argument : arguments) all.raw(sized(argument));
  return raw_call(operation, all);
}

// Asks for a fault that comes too late to strike.
inline Script distant_fault() { return form(Form::kFault, {Bytes{200, 0}}); }

}  // namespace cloister::fuzz
