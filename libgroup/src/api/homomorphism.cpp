// A homomorphism is kept as its graph: the group of the pairs (g, f(g)), on the points of the
// source and then those of the image. That has the order of the source just if f is well defined.
#include <libgroup/homomorphism.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/subgroups.hpp>

#include "chain/sampler.hpp"
#include "group/group_data.hpp"
#include "support/lazy.hpp"
#include "support/text.hpp"

namespace libgroup {

struct Homomorphism::Graph {
  // The pair whose half from that point on is `half`, if there is one.
  [[nodiscard]] std::optional<Permutation> complete(const Permutation& half, bool in_image) const {
    if (!(in_image ? image : source).contains(half)) return std::nullopt;
    const auto offset = static_cast<Point>(in_image ? source.degree() : 0);
    const StabiliserChain& chain = chain_from(in_image);
    Permutation undo;
    for (std::size_t level = 0; level < (in_image ? image_base : source_base).size(); ++level) {
      const Point base = chain.base()[level];
      const Point wanted = undo(half(base - offset) + offset);
      if (wanted != base) undo = undo * chain.transversal(level, wanted).inverse();
    }
    return undo.inverse();
  }

  [[nodiscard]] const StabiliserChain& chain_from(bool in_image) const {
    return (in_image ? from_image : from_source).get([&] {
      return pairs.chain(in_image ? image_base : source_base);
    });
  }

  [[nodiscard]] Permutation half_of(const Permutation& pair, bool in_image) const {
    detail::Perm images = detail::to_perm(pair, source.degree() + image.degree());
    const auto middle = images.begin() + static_cast<std::ptrdiff_t>(source.degree());
    images.erase(in_image ? images.begin() : middle, in_image ? middle : images.end());
    for (Point& point : images) point -= in_image ? static_cast<Point>(source.degree()) : 0;
    return detail::to_permutation(std::move(images));
  }

  [[nodiscard]] std::vector<Permutation> kernel_generators() const {
    std::vector<Permutation> result = chain_from(true).strong_generators(image_base.size());
    for (Permutation& pair : result) pair = half_of(pair, false);
    return result;
  }

  Group source;
  Group image;
  Group pairs;
  Points source_base;
  Points image_base;  // as points of the pairs
  detail::Lazy<StabiliserChain> from_source{};
  detail::Lazy<StabiliserChain> from_image{};
};

Homomorphism::Homomorphism(const Group& source, std::vector<Permutation> images) {
  if (images.size() != source.generators().size()) {
    throw InputError(detail::concat("the group has ", source.generators().size(),
                                    " generators, but there are ", images.size(), " images"));
  }
  const detail::group::GroupCall call{source};
  std::vector<detail::Perm> both = source.data().perms();
  const std::vector<detail::Perm> theirs = detail::to_perms(images);
  for (std::size_t i = 0; i < both.size(); ++i) detail::append(both[i], theirs[i]);
  Group pairs = call.generate(detail::to_permutations(std::move(both)));
  if (pairs.order() != source.order()) {
    throw InputError(
        detail::concat("the images define no homomorphism: words for the identity get ",
                       detail::format_count(pairs.order() / source.order()), " different images"));
  }
  Group image = call.generate(std::move(images), source.order());
  Points image_base = base(image);
  for (Point& point : image_base) point += static_cast<Point>(source.degree());
  graph_.reset(new Graph{detail::group::GroupCall::plain(source), std::move(image),
                         std::move(pairs), base(source), std::move(image_base)});
}

const Group& Homomorphism::source() const { return graph_->source; }
const Group& Homomorphism::image() const { return graph_->image; }

Group Homomorphism::kernel() const { return preimage(Group{{}}); }

Permutation Homomorphism::operator()(const Permutation& element) const {
  const std::optional<Permutation> pair = graph_->complete(element, false);
  if (!pair) throw InputError(detail::quote(to_string(element)) + " is not in the source group");
  return graph_->half_of(*pair, true);
}

Group Homomorphism::image(const Group& subgroup) const {
  std::vector<Permutation> images = subgroup.generators();
  for (Permutation& element : images) element = (*this)(element);
  return detail::group::GroupCall{subgroup}.generate(std::move(images), subgroup.order());
}

std::optional<Permutation> Homomorphism::preimage(const Permutation& element) const {
  const std::optional<Permutation> pair = graph_->complete(element, true);
  if (!pair) return std::nullopt;
  return graph_->half_of(*pair, false);
}

Group Homomorphism::preimage(const Group& group) const {
  const Group reached = intersection(group, image());
  std::vector<Permutation> generators = graph_->kernel_generators();
  for (const Permutation& element : reached.generators())
    generators.push_back(preimage(element).value());
  return detail::group::GroupCall{source()}.generate(
      std::move(generators), source().order() / image().order() * reached.order());
}

// A coset is known by its element whose images of the subgroup's base are least.
std::vector<Permutation> action_on_cosets(const Group& group, const Group& subgroup) {
  using detail::Perm;
  for (const Permutation& element : subgroup.generators()) {
    if (!group.contains(element)) {
      throw InputError("cosets need a subgroup, but " + detail::quote(to_string(element)) +
                       " is not in the group");
    }
  }
  const Integer index = group.order() / subgroup.order();
  detail::check_degree(index);
  detail::check_storage(group.generators().size(), index.get_ui());
  detail::group::GroupCall call{group};
  call.budget().require(index * (group.degree() + 32) * sizeof(Point),
                        detail::concat("a list of ", index, " cosets"));
  const detail::chain::SharedChain chain =
      chain_of(detail::chain::Sampler{group.degree(), subgroup.order(),
                                      [&](detail::Random& random) {
                                        return detail::to_perm(subgroup.random_element(random),
                                                               group.degree());
                                      }},
               call.random(), call.budget());
  std::map<Perm, Point> numbers;
  std::vector<const Perm*> elements;  // by number
  const auto number = [&](const Perm& element) {
    Perm undo = detail::inverse(element);
    Perm least = element;
    for (std::size_t i = 0; i < chain->length(); ++i) {
      const detail::chain::Transversal& level = chain->level(i);
      const Point point = std::ranges::min(level.orbit(), {}, [&](Point p) { return least[p]; });
      if (point == level.base()) continue;
      level.divide(undo, point);
      for (Point p = 0; p < undo.size(); ++p) least[undo[p]] = p;
    }
    const auto [entry, is_new] = numbers.try_emplace(std::move(least), numbers.size());
    if (is_new) elements.push_back(&entry->first);
    return entry->second;
  };
  const std::vector<Perm> generators = group.data().perms();
  std::vector<Perm> action(generators.size());
  for (Point coset = number(detail::identity(group.degree())); coset < elements.size(); ++coset) {
    call.budget().check_stop();
    for (std::size_t i = 0; i < generators.size(); ++i)
      action[i].push_back(number(detail::product(*elements[coset], generators[i])));
  }
  return detail::to_permutations(std::move(action));
}

}  // namespace libgroup
