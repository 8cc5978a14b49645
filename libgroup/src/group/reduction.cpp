#include "group/reduction.hpp"

#include <cassert>
#include <utility>

#include "group/giants.hpp"
#include "perm/factorisation.hpp"

namespace libgroup::detail::group {

Reduction::Reduction(std::span<const Perm> generators, Random& random, const Budget& budget)
    : position_(generators.front().size()) {
  std::vector<OrbitClass> classes = orbit_classes(generators);
  const std::vector<bool> giant = find_giants(generators, classes, random, budget);
  for (std::size_t i = 0; i < classes.size(); ++i) {
    for (Point j = 0; j < classes[i].original.size(); ++j) {
      position_[classes[i].original[j]] = j;
      for (const chain::Orbit& copy : classes[i].copies) position_[copy[j]] = j;
    }
    if (!giant[i]) other_points_ += classes[i].original.size();
    (giant[i] ? giants_ : others_).push_back(std::move(classes[i]));
  }
}

Factorisation Reduction::kernel_order() const {
  Factorisation order;
  for (const OrbitClass& giant : giants_) {
    multiply(order, factorise_factorial(giant.original.size()));
    divide(order, {{2, 1}});
  }
  return order;
}

std::optional<Perm> Reduction::action(const Perm& element, const OrbitClass& orbits) const {
  const chain::Orbit& original = orbits.original;
  Perm result(original.size());
  for (std::size_t i = 0; i < original.size(); ++i) {
    const Point image = element[original[i]];
    const Point j = position_[image];
    if (j >= original.size() || original[j] != image) return std::nullopt;
    for (const chain::Orbit& copy : orbits.copies) {
      if (element[copy[i]] != copy[j]) return std::nullopt;
    }
    result[i] = j;
  }
  return result;
}

std::optional<Reduction::Parts> Reduction::split(const Perm& element) const {
  Parts parts;
  parts.quotient.reserve(quotient_degree());
  for (const OrbitClass& orbits : others_) {
    const std::optional<Perm> part = action(element, orbits);
    if (!part) return std::nullopt;
    append(parts.quotient, *part);
  }
  for (const OrbitClass& orbits : giants_) {
    std::optional<Perm> part = action(element, orbits);
    if (!part) return std::nullopt;
    append(parts.quotient, sign(*part));
    parts.giants.push_back(std::move(*part));
  }
  return parts;
}

Perm Reduction::join(const Parts& parts) const {
  assert(parts.quotient.size() == quotient_degree() && parts.giants.size() == giants_.size());
  Perm element(degree());
  const auto place = [&](const OrbitClass& orbits, const Perm& part, std::size_t offset) {
    for (std::size_t i = 0; i < orbits.original.size(); ++i) {
      const std::size_t j = part[offset + i] - offset;
      element[orbits.original[i]] = orbits.original[j];
      for (const chain::Orbit& copy : orbits.copies) element[copy[i]] = copy[j];
    }
  };
  std::size_t offset = 0;
  for (const OrbitClass& orbits : others_) {
    place(orbits, parts.quotient, offset);
    offset += orbits.original.size();
  }
  for (std::size_t i = 0; i < giants_.size(); ++i) place(giants_[i], parts.giants[i], 0);
  return element;
}

std::vector<Perm> Reduction::quotient(std::span<const Perm> elements) const {
  std::vector<Perm> images;
  for (const Perm& element : elements) {
    Perm image = split(element).value().quotient;
    if (!is_identity(image)) images.push_back(std::move(image));
  }
  return images;
}

}  // namespace libgroup::detail::group
