#include "authority/roster.h"

namespace cloister::authority {
namespace {

// Reads and checks the pages of a change, one for each call.
class Pages {
 public:
  Pages(const Team& team, People& people, const Named& named) : team_(team), people_(people), named_(named) {}

  Identities operator()() {
    if (named_.rosters.empty()) return turned_++ == 0 ? checked(named_.listed, true) : Identities();
    if (turned_ == named_.rosters.size()) return {};
    Bytes record = team_.load(named_.rosters[turned_++]);
    ByteView list = records::read_sole_field(record, Kind::kRoster);
    require(!list.empty(), Status::kBadRoster);
    return checked(list, turned_ == named_.rosters.size());
  }

 private:
  Identities checked(ByteView list, bool is_last) {
    Identities page = read_identities(team_.id(), list);
    count_ += page.size();
    require(is_last ? count_ == named_.count : count_ < named_.count, Status::kBadRoster);
    if (!page.empty()) {
      require(!last_ || *last_ < page.front().position, Status::kBadRoster);
      last_ = page.back().position;
    }
    for (const Identity& identity : page) people_.check_current(identity);
    return page;
  }

  const Team& team_;
  People& people_;
  Named named_;
  size_t turned_ = 0;
  size_t count_ = 0;
  std::optional<Position> last_;
};

}  // namespace

Roster::Roster(const Team& team, People& people, const Named& named)
    : size_(named.count), next_page_(Pages(team, people, named)) {
  page_ = next_page_();
}

Identity Roster::take() {
  Identity identity = std::move(page_[next_++]);
  if (done()) {
    page_ = next_page_();
    next_ = 0;
  }
  return identity;
}

}  // namespace cloister::authority
