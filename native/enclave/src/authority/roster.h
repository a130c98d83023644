#pragma once

#include <functional>

#include "authority/change.h"
#include "authority/people.h"

namespace cloister::authority {

// Identities in ascending order of position, of which one page is in memory at a time.
class Roster {
 public:
  // Identities that the authority has checked already.
  explicit Roster(Identities identities = {}) : size_(identities.size()), page_(std::move(identities)) {}

  // Those that a change names. Each page is checked before any of it is handed out, and the last
  // one also against the count, so a caller that reads to the end has seen exactly size() of them.
  Roster(const Team& team, People& people, const Named& named);

  size_t size() const { return size_; }
  bool done() const { return next_ == page_.size(); }

  // Neither may be called when done.
  const Identity& peek() const { return page_[next_]; }
  Identity take();

 private:
  size_t size_;
  Identities page_;
  size_t next_ = 0;
  // Gives an empty page at the end.
  std::function<Identities()> next_page_ = [] { return Identities(); };
};

}  // namespace cloister::authority
