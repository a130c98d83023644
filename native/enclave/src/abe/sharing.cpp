#include "abe/sharing.h"

#include <map>

namespace cloister::abe {
namespace {

using ibbe::FixedBase;
using ibbe::G1;
using ibbe::Scalar;

class Dealer {
 public:
  Dealer(const FixedBase& base, Coins& coins) : base_(base), coins_(coins) {}

  std::vector<G1> deal(const Policy& policy, const Scalar& secret) && {
    descend(policy.root, secret);
    return std::move(rows_);
  }

 private:
  void descend(const Policy::Node& node, const Scalar& secret) {
    if (node.children.empty()) return emit(secret);
    if (node.threshold == 1) {
      for (const Policy::Node& child : node.children) descend(child, secret);
      return;
    }
    std::vector<Scalar> shares = node.threshold == node.children.size() ? summands(node, secret) : points(node, secret);
    for (size_t i = 0; i < shares.size(); i++) {
      repeats_ = false;
      descend(node.children[i], shares[i]);
    }
    repeats_ = false;
  }

  // The leaves under an `or` have one share, and a comparison has dozens of them.
  void emit(const Scalar& share) {
    rows_.push_back(repeats_ ? rows_.back() : base_.times(share));
    repeats_ = true;
  }

  std::vector<Scalar> summands(const Policy::Node& gate, Scalar rest) {
    std::vector<Scalar> shares;
    while (shares.size() + 1 < gate.children.size()) {
      shares.push_back(coins_.next());
      rest = rest - shares.back();
    }
    shares.push_back(rest);
    return shares;
  }

  // The values at 1, 2, … of a random polynomial that is the secret at 0. The first coin is the highest coefficient.
  std::vector<Scalar> points(const Policy::Node& gate, const Scalar& secret) {
    std::vector<Scalar> shares(gate.children.size());
    for (size_t degree = gate.threshold; degree-- > 0;) {
      Scalar coefficient = degree == 0 ? secret : coins_.next();
      for (size_t i = 0; i < shares.size(); i++) shares[i] = shares[i] * Scalar(i + 1) + coefficient;
    }
    return shares;
  }

  const FixedBase& base_;
  Coins& coins_;
  std::vector<G1> rows_;
  // Whether the next leaf has the share of the last one.
  bool repeats_ = false;
};

// The solution of the child at x, counted from 1.
struct Branch {
  size_t x;
  std::vector<Pick> picks;
};

Scalar lagrange_at_zero(size_t x, const std::vector<Branch>& branches) {
  Scalar numerator(1);
  Scalar denominator(1);
  for (const Branch& other : branches) {
    if (other.x == x) continue;
    numerator = numerator * Scalar(other.x);
    denominator = denominator * (Scalar(other.x) - Scalar(x));
  }
  return numerator * denominator.inverse();
}

std::vector<Pick> solve(const Policy& policy, const Policy::Node& node, const std::map<Label, size_t>& held) {
  if (node.children.empty()) {
    auto found = held.find(policy.rows[node.row].label);
    if (found == held.end()) return {};
    return {{node.row, found->second, Scalar(1)}};
  }

  std::vector<Branch> branches;
  for (size_t i = 0; i < node.children.size(); i++) {
    std::vector<Pick> picks = solve(policy, node.children[i], held);
    if (!picks.empty()) branches.push_back({i + 1, std::move(picks)});
  }
  if (branches.size() < node.threshold) return {};
  std::sort(branches.begin(), branches.end(), [](const Branch& a, const Branch& b) {
    return std::pair(a.picks.size(), a.x) < std::pair(b.picks.size(), b.x);
  });
  branches.resize(node.threshold);

  bool interpolates = node.threshold > 1 && node.threshold < node.children.size();
  std::vector<Pick> picks;
  for (const Branch& branch : branches) {
    Scalar factor = interpolates ? lagrange_at_zero(branch.x, branches) : Scalar(1);
    for (const Pick& pick : branch.picks) picks.push_back({pick.row, pick.attribute, pick.weight * factor});
  }
  return picks;
}

}  // namespace

std::vector<G1> share(const Policy& policy, const FixedBase& base, const Scalar& secret, Coins& coins) {
  return Dealer(base, coins).deal(policy, secret);
}

std::vector<Pick> solve(const Policy& policy, const Attributes& attributes) {
  std::map<Label, size_t> held;
  for (size_t i = 0; i < attributes.size(); i++) held[attributes[i]] = i;
  return solve(policy, policy.root, held);
}

}  // namespace cloister::abe
