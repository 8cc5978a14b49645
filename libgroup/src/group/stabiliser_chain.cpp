// The public StabiliserChain: checks, and points from 1, round a FullChain.
#include <libgroup/chain.hpp>

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "group/full_chain.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace {

void check_level(std::size_t level, std::size_t length, bool may_be_length = false) {
  if (level < length || (may_be_length && level == length)) return;
  throw InputError(detail::concat("there is no level ", level, ": the chain has ", length,
                                  " levels, which count from 0"));
}

}  // namespace

StabiliserChain::StabiliserChain(std::shared_ptr<const detail::group::FullChain> chain)
    : chain_(std::move(chain)) {}

const Points& StabiliserChain::base() const { return chain_->base(); }

Points StabiliserChain::orbit(std::size_t level) const {
  check_level(level, length());
  Points result = chain_->orbit(level);
  std::sort(result.begin() + 1, result.end());
  return result;
}

std::size_t StabiliserChain::orbit_size(std::size_t level) const {
  check_level(level, length());
  return chain_->orbit_size(level);
}

Permutation StabiliserChain::transversal(std::size_t level, Point point) const {
  check_level(level, length());
  if (auto representative = chain_->representative(level, point)) return std::move(*representative);
  throw InputError(detail::concat("point ", point, " is not in the orbit of point ", base()[level],
                                  " at level ", level));
}

Integer StabiliserChain::order(std::size_t level) const {
  check_level(level, length(), true);
  Factorisation result;
  for (; level < length(); ++level)
    detail::multiply(result, detail::factorise(chain_->orbit_size(level)));
  return detail::value(result);
}

std::vector<Permutation> StabiliserChain::strong_generators(std::size_t level) const {
  check_level(level, length(), true);
  return chain_->strong_generators(level);
}

Sift StabiliserChain::sift(const Permutation& permutation) const {
  detail::check_storage(length(), chain_->degree());
  Sift result{{}, 0, permutation};
  for (; result.level < length(); ++result.level) {
    auto representative =
        chain_->representative(result.level, result.residue(base()[result.level]));
    if (!representative) break;
    if (!representative->is_identity()) result.residue = result.residue * representative->inverse();
    result.representatives.push_back(std::move(*representative));
  }
  return result;
}

}  // namespace libgroup
