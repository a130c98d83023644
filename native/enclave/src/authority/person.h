#pragma once

#include "authority/identity.h"

namespace cloister::authority {

// A value of the people's tree.
struct Person {
  static constexpr size_t kMaxVoided = 16;

  Bytes identity;
  // Each is a device's public keys and the id of its delivery. They point into the record.
  std::vector<ByteView> devices;
  // The latest generations that led to this one, fixed when it is drawn. The empty one is implied.
  std::vector<Generation> voided;

  static Person read(ByteView record);
  Bytes write() const;

  // The person under a generation that voids those of all these versions, with no device.
  static Person succeeding(const std::vector<Person>& versions, const Generation& generation);

  // Whether this generation is the other's, or is known to have voided it.
  bool covers(const Person& other) const;
};

}  // namespace cloister::authority
