#pragma once

#include <optional>

#include "platform/platform.h"

// The untrusted side of the two ocalls, for an enclave and for the software engine alike.
extern "C" {
uint32_t ocall_load(const uint8_t* id, size_t offset, uint8_t* piece, size_t piece_size, size_t* object_size);
uint32_t ocall_store(size_t object_size, size_t offset, const uint8_t* piece, size_t piece_size);
}

namespace cloister {

// Where the host keeps whole objects. If a method throws, the core is told that the host failed.
class Storage {
 public:
  virtual ~Storage() = default;
  virtual std::optional<Bytes> load(const ObjectId& id) = 0;
  virtual void store(ByteView object) = 0;
};

// While it lives, it answers this thread's ocalls from `storage`. At other times they fail.
class OcallServer {
 public:
  explicit OcallServer(Storage& storage);
  OcallServer(const OcallServer&) = delete;
  OcallServer& operator=(const OcallServer&) = delete;
  ~OcallServer();

  void load_piece(const ObjectId& id, size_t offset, MutableByteView piece, size_t& object_size);
  void store_piece(size_t object_size, size_t offset, ByteView piece);

 private:
  Storage& storage_;
  OcallServer* outer_;
  std::optional<Bytes> outgoing_;
  Bytes incoming_;
};

}  // namespace cloister
