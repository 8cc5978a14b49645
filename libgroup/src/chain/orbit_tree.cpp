#include "chain/orbit_tree.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace libgroup::detail::chain {

OrbitTree::Node::Node(SharedChain chain, std::size_t from)
    : chain_(std::move(chain)),
      from_(from),
      least_(orbit_minima(chain_->strong_generators(from), chain_->degree())),
      moved_(least_.size()) {
  for (Point point = 0; point < least_.size(); ++point) {
    if (least_[point] != point) moved_[point] = moved_[least_[point]] = true;
  }
}

OrbitTree::OrbitTree(SharedChain chain, const Budget& budget)
    : root_(std::move(chain), 0), budget_(&budget) {}

OrbitTree::Node& OrbitTree::root() {
  const auto threads = static_cast<std::size_t>(budget_->threads());
  if (bytes_ > std::min<std::size_t>(budget_->memory() / 8 / threads, std::size_t{1} << 28)) {
    root_.children_.clear();
    bytes_ = 0;
  }
  return root_;
}

OrbitTree::Node& OrbitTree::child(Node& node, Point point) {
  assert(node.moves(point));
  const Point least = node.least_[point];
  std::unique_ptr<Node>& found = node.children_[least];
  if (found) return *found;
  const Chain& parent = *node.chain_;
  const Sampler group{parent.degree(), parent.order(node.from_),
                      [&](Random& random) { return parent.random_element(random, node.from_); }};
  found = std::make_unique<Node>(Node{chain_of(group, random_, *budget_, {&least, 1}), 1});
  for (std::size_t i = 0; i < found->chain_->length(); ++i)
    bytes_ += found->chain_->level(i).bytes() + 400;
  budget_->require(bytes_, "the stabilisers so far");
  return *found;
}

}  // namespace libgroup::detail::chain
