#include "authority/key_pages.h"

namespace cloister::authority {
namespace {

// A page ends with the key that passes this, which keeps nearly all small enough for an archive.
constexpr size_t kPageSize = 40 << 10;

}  // namespace

void KeyPages::add(KeyChain& chain, Bytes key) {
  if (runs_.empty() || runs_.back().chain != &chain) runs_.push_back({&chain, {}});
  size_ += key.size();
  runs_.back().keys.push_back(std::move(key));
  if (size_ >= kPageSize) flush();
}

void KeyPages::flush() {
  if (runs_.empty()) return;
  RecordWriter page(Kind::kKeyPage);
  for (const Run& run : runs_) {
    RecordWriter record(Kind::kKeyRun);
    record.field(1, run.chain->recipient);
    if (run.chain->newest_page) record.field(2, *run.chain->newest_page);
    for (const Bytes& key : run.keys) record.field(3, key);
    page.field(1, record.finish());
  }
  Id id = team_.store(page.finish());
  for (const Run& run : runs_) run.chain->newest_page = id;
  runs_.clear();
  size_ = 0;
}

}  // namespace cloister::authority
