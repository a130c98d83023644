#pragma once

namespace cloister {

// The core uses these instructions without asking. Both throw std::runtime_error, naming one that
// this processor lacks.
void require_core_instructions();
void require_enclave_instructions();

}  // namespace cloister
