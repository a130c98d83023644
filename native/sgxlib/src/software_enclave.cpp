#include "boundary/core.h"
#include "enclave.h"
#include "platform/process/process_platform.h"
#include "processor.h"

namespace cloister {
namespace {

class SoftwareEnclave : public Enclave {
 public:
  Status seal_chunks(Handle key, uint64_t first, ByteView data, MutableByteView sealed) override {
    return core_.seal_chunks(key, first, data, sealed);
  }

  Status open_chunks(Handle key, uint64_t first, ByteView sealed, MutableByteView data) override {
    return core_.open_chunks(key, first, sealed, data);
  }

  Status call(ByteView request, MutableByteView reply, size_t& reply_size, Storage& storage) override {
    OcallServer server(storage);
    return core_.call(request, reply, &reply_size);
  }

 private:
  ProcessPlatform platform_;
  Core core_{platform_};
};

}  // namespace

std::unique_ptr<Enclave> open_software() {
  require_core_instructions();
  return std::make_unique<SoftwareEnclave>();
}

}  // namespace cloister
