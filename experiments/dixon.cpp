// Dixon's theorem (1969): two random permutations of n points almost surely generate the symmetric
// or the alternating group. Small degrees are counted exactly, and larger ones sampled. The order
// of each pair's group is proven either way.
#include <algorithm>
#include <random>

#include <libgroup/error.hpp>

#include "surveys.hpp"

namespace experiments {
namespace {

using libgroup::Permutation;
using libgroup::Point;

// Calls its argument with each pair, and the number of pairs that it stands for.
using PairVisitor = std::function<void(const Permutation&, const Permutation&, std::size_t)>;
using Pairs = std::function<void(const PairVisitor&)>;

PairCensus take_census(const Session& session, std::size_t degree, const std::string& method,
                       const Pairs& pairs) {
  const auto compute = [&] {
    const libgroup::GroupOptions options = for_small_groups(session.line.resources());
    PairCensus census;
    pairs([&](const Permutation& a, const Permutation& b, std::size_t weight) {
      const std::string name = giant_name(libgroup::Group{{a, b}, options}.order(), degree);
      census.pairs += weight;
      if (name == "symmetric") census.symmetric += weight;
      if (name == "alternating") census.alternating += weight;
    });
    return std::vector<CsvRow>{{std::to_string(degree), method, census.pairs.get_str(),
                                census.symmetric.get_str(), census.alternating.get_str(),
                                std::to_string(census.probability())}};
  };
  libgroup::Sweep table = session.table("dixon.csv", {"task", "degree", "method", "pairs",
                                                      "symmetric", "alternating", "probability"});
  const CsvRow& row =
      table.run("degree " + std::to_string(degree) + ": " + method, compute).front();
  return {parse_integer(row[2]), parse_integer(row[3]), parse_integer(row[4])};
}

}  // namespace

double PairCensus::probability() const {
  return libgroup::Integer{symmetric + alternating}.get_d() / pairs.get_d();
}

// Conjugate pairs generate conjugate groups, so the first of a pair runs over cycle types only.
PairCensus count_pairs(const Session& session, std::size_t degree) {
  return take_census(session, degree, "exact", [&](const PairVisitor& visit) {
    if (degree > session.limits.exact_degree)
      throw libgroup::LimitError("pairs are counted up to degree " +
                                 std::to_string(session.limits.exact_degree));
    std::map<std::map<std::size_t, std::size_t>, std::vector<Permutation>> classes;
    std::vector<Point> images = Permutation{}.images(degree);
    do {
      const Permutation element = Permutation::from_images(images);
      classes[element.cycle_type()].push_back(element);
    } while (std::next_permutation(images.begin(), images.end()));
    for (const auto& firsts : classes) {
      for (const auto& seconds : classes) {
        for (const Permutation& second : seconds.second)
          visit(firsts.second.front(), second, firsts.second.size());
      }
    }
  });
}

PairCensus sample_pairs(const Session& session, std::size_t degree) {
  const std::uint64_t seed = session.line.resources().seed;
  const std::string method =
      std::to_string(session.limits.samples) + " samples with seed " + std::to_string(seed);
  return take_census(session, degree, method, [&](const PairVisitor& visit) {
    std::seed_seq seeds{seed, seed >> 32U, std::uint64_t{degree}};
    std::mt19937_64 random{seeds};
    std::vector<Point> images = Permutation{}.images(degree);
    // Not std::shuffle, whose draws differ between standard libraries.
    const auto draw = [&] {
      for (std::size_t i = degree; i > 1; --i) std::swap(images[i - 1], images[random() % i]);
      return Permutation::from_images(images);
    };
    for (std::size_t i = 0; i < session.limits.samples; ++i) {
      const Permutation first = draw();
      visit(first, draw(), 1);
    }
  });
}

}  // namespace experiments
