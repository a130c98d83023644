#pragma once

#include <functional>

#include "authority/identity.h"

namespace cloister::authority {

// The size t that partitions aim at. Near 2√n, a change writes about as many bytes of partition
// as of manifest. `fixed_size` is 0 if the group has none.
size_t target_size(uint32_t members, uint32_t fixed_size);

// Cuts a run of members, in ascending order, into partitions. It holds back up to 2t of them, so
// that the last partition of a long run is never a small remainder. Members whose positions have
// the same prefix stay together, since a slot's start could not tell them apart.
class Cutter {
 public:
  using Sink = std::function<void(const Identities&)>;

  Cutter(size_t target, Sink sink) : target_(target), sink_(std::move(sink)) {}

  void append(Identity member);

  // Whether the run so far should be joined to a neighbour. None of such a run has been cut off.
  bool is_sparse() const { return !held_.empty() && 3 * held_.size() < target_; }

  // For joining a sparse run to the neighbour before it.
  void prepend(Identities members);

  void end_run();

 private:
  bool cut_near(size_t size);

  size_t target_;
  Sink sink_;
  Identities held_;
};

}  // namespace cloister::authority
