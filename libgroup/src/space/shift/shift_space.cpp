#include "space/shift/shift_space.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "perm/factorisation.hpp"
#include "space/shift/shift_order.hpp"
#include "space/shift/strings.hpp"

namespace libgroup::detail::space::shift {
namespace {

using Shift = StringStep::Shift;

// A string's number is that of its bit in the whole bitmap.
constexpr std::size_t bucket_limbs = simd::max_bucket_limbs;
constexpr std::size_t bucket_strings = 64 * bucket_limbs;

// How positions are written as strings.
struct Spelling {
  Spelling(const StateVector& root, Perm order) : places(std::move(order)) {
    std::map<Point, std::size_t> tally;
    for (const Point place : places) ++tally[root.at(place)];
    for (const auto& [label, count] : tally) {
      labels.push_back(label);
      counts.push_back(count);
    }
  }

  // With two letters, the one's mask is the other's complement.
  [[nodiscard]] std::size_t masks() const { return labels.size() == 2 ? 1 : labels.size(); }

  Perm places;
  std::vector<Point> labels;  // by letter
  std::vector<std::size_t> counts;
};

// States of one bucket whose step leads, in the same order, to states of one bucket. After a shift
// to the left, those that it leads to are the next that end in the letter. Before one to the right,
// those that it leads from are.
struct Link {
  std::uint64_t own;
  std::uint64_t source;
  std::uint32_t count;
  std::uint16_t limbs;  // that the states which end in the letter lie in
  std::uint8_t letter;
  Shift shift;
};

class ShiftSpace final : public BucketSpace {
 public:
  ShiftSpace(Steps steps, StateVector root, Spelling spelling, Shape shape,
             const simd::SimdOps& simd)
      : steps_(std::move(steps)),
        root_(std::move(root)),
        spelling_(std::move(spelling)),
        strings_(spelling_.counts),
        shape_(shape),
        simd_(simd),
        masks_(spelling_.masks() * shape.total_limbs()),
        links_(shape.buckets),
        dependants_(shape.buckets) {
    for (Point letter = 0; letter < spelling_.masks(); ++letter)
      strings_.mark_endings(letter, &masks_[letter * shape.total_limbs()], simd.runs);
    for (const Perm& takes_from : steps_.inverses) link({takes_from, spelling_.places});
  }

  [[nodiscard]] Shape shape() const override { return shape_; }
  [[nodiscard]] State root() const override { return locate(root_); }

  [[nodiscard]] Record numbering() const override {
    Record record{static_cast<std::uint64_t>(Scheme::shifts)};
    put_list(record, spelling_.places);
    return record;
  }

  [[nodiscard]] StateVector position(State state) const override {
    const std::vector<Point> string =
        strings_.string(bucket_of(state) * bucket_strings + slot_of(state));
    StateVector result = root_;
    for (std::size_t i = 0; i < string.size(); ++i)
      result[spelling_.places[i]] = spelling_.labels[string[i]];
    return result;
  }

  [[nodiscard]] State locate(const StateVector& position) const override {
    std::vector<Point> string = product(spelling_.places, position);
    for (Point& label : string)
      label =
          static_cast<Point>(std::ranges::find(spelling_.labels, label) - spelling_.labels.begin());
    const std::uint64_t number = strings_.starting(string).first;
    return make_state(number / bucket_strings, number % bucket_strings);
  }

  [[nodiscard]] std::optional<State> step(State state, std::size_t step) const override {
    return locate(product(steps_.inverses[step], position(state)));
  }

  std::size_t expand(std::span<const State> states, State* out) const override {
    for (const State state : states) {
      for (const Perm& step : steps_.perms) *out++ = locate(product(step, position(state)));
    }
    return states.size() * shape_.steps;
  }

  void dependants(std::size_t bucket, std::vector<std::size_t>& out) const override {
    out.insert(out.end(), dependants_[bucket].begin(), dependants_[bucket].end());
  }

  void pull(std::size_t bucket, PullContext& context) const override {
    const simd::RunOps& runs = simd_.runs;
    simd::Bits* const run = context.scratch;
    for (const Link& link : links_[bucket]) {
      const simd::Bits* const source = context.source(link.source / bucket_strings);
      if (source == nullptr) continue;
      const std::size_t to = link.own % bucket_strings;
      const std::size_t from = link.source % bucket_strings;
      if (link.shift == Shift::none) {
        runs.add_run(context.seen, to, source, from, link.count);
        continue;
      }
      // A sieve starts with a whole limb, and so picks some states before the link's.
      const std::uint64_t first = link.shift == Shift::left ? link.source : link.own;
      const simd::Sieve sieve = endings(link.letter, first, link.limbs);
      const auto before = static_cast<std::size_t>(
          std::popcount((*sieve.mask ^ sieve.flip) & ~(~simd::Bits{0} << first % 64)));
      if (link.shift == Shift::left) {
        runs.extract(run, source + from / 64, sieve);
        runs.add_run(context.seen, to, run, before, link.count);
      } else {
        std::fill_n(run, link.count / 64 + 5, 0);
        runs.add_run(run, before, source, from, link.count);
        runs.deposit(context.seen + to / 64, run, sieve);
      }
    }
  }

 private:
  [[nodiscard]] simd::Sieve endings(Point letter, std::uint64_t first, std::size_t limbs) const {
    const bool flips = letter == spelling_.masks();
    return {&masks_[(flips ? 0 : letter * shape_.total_limbs()) + first / 64],
            flips ? ~simd::Bits{0} : 0, limbs};
  }

  // Moves past as many as `wanted` strings that end in the letter, but not past its bucket. Returns
  // how many.
  std::uint64_t pass_endings(Point letter, std::uint64_t& number, std::uint64_t wanted) const {
    const std::uint64_t end = (number / bucket_strings + 1) * bucket_strings;
    std::uint64_t found = 0;
    while (number < end && found < wanted) {
      const simd::Sieve sieve = endings(letter, number, 1);
      const simd::Bits ahead = (*sieve.mask ^ sieve.flip) >> number % 64;
      const auto in_limb = static_cast<std::uint64_t>(std::popcount(ahead));
      const bool whole = found + in_limb < wanted;
      found += whole ? in_limb : ahead & 1U;
      number += whole ? 64 - number % 64 : 1;
    }
    return found;
  }

  // A shift to the right has the links of the one that undoes it, turned round.
  void link(const StringStep& given) {
    const StringStep step = given.shift == Shift::right ? given.undone() : given;
    const auto room = [](std::uint64_t number) { return bucket_strings - number % bucket_strings; };
    strings_.for_each_head(step.head, [&](std::span<const Point> head) {
      const bool shifts = step.shift != Shift::none;
      std::vector<Point> moved(head.size() - (shifts ? 1 : 0));
      for (std::size_t i = 0; i < moved.size(); ++i) moved[i] = head[step.from[i]];
      const Point last = shifts ? head[step.from.back()] : 0;
      auto [own, left] = strings_.starting(head);
      for (std::uint64_t next = strings_.starting(moved).first; left > 0;) {
        const std::uint64_t source = next;
        std::uint64_t count = std::min(left, room(own));
        if (shifts) {
          count = pass_endings(last, next, count);
        } else {
          next += count = std::min(count, room(source));
        }
        Link link{own,
                  source,
                  static_cast<std::uint32_t>(count),
                  static_cast<std::uint16_t>((next + 63) / 64 - source / 64),
                  static_cast<std::uint8_t>(last),
                  given.shift};
        if (given.shift == Shift::right) std::swap(link.own, link.source);
        if (count > 0) add(link);
        own += count;
        left -= count;
      }
    });
  }

  void add(const Link& link) {
    const std::size_t bucket = link.own / bucket_strings;
    links_[bucket].push_back(link);
    std::vector<std::size_t>& others = dependants_[link.source / bucket_strings];
    if (others.empty() || others.back() != bucket) others.push_back(bucket);
  }

  Steps steps_;
  StateVector root_;
  Spelling spelling_;
  Strings strings_;
  Shape shape_;
  const simd::SimdOps& simd_;
  Buffer<simd::Bits> masks_;              // by letter: the strings that end in it
  std::vector<std::vector<Link>> links_;  // by bucket
  std::vector<std::vector<std::size_t>> dependants_;
};

}  // namespace

Candidates plan_shift_space(const Steps& steps, const StateVector& root, std::uint64_t states,
                            const SpaceContext& context) {
  constexpr std::size_t most_head = 16;
  constexpr std::size_t most_letters = 8;
  constexpr double most_heads = 0x1p16;
  constexpr double most_stocks = 0x1p20;
  std::optional<Perm> order = context.repeats(Scheme::shifts)
                                  ? RecordReader{context.numbering.subspan(1)}.list<Point>()
                                  : find_shift_order(steps.inverses, most_head);
  if (!order) return {};
  const Spelling spelling{root, std::move(*order)};
  const auto letters = static_cast<double>(spelling.counts.size());
  Integer strings = 1;
  double stocks = 1;
  std::size_t length = 0;
  for (const std::size_t count : spelling.counts) {
    strings *= binomial(length += count, count);
    stocks *= static_cast<double>(count + 1);
  }
  if (letters < 2 || letters > most_letters || stocks > most_stocks ||
      strings >= Integer{no_point} * bucket_strings)
    return {};

  const Shape shape{.buckets = (strings.get_ui() - 1) / bucket_strings + 1,
                    .limbs = bucket_limbs,
                    .bits = 64,
                    .states = states,
                    .steps = steps.perms.size(),
                    .directed = steps.directed,
                    .expands = false};
  const auto limbs = static_cast<double>(shape.total_limbs());
  double links = 0;
  double level = 2 * cost::run_limb * limbs;
  for (const Perm& takes_from : steps.inverses) {
    const StringStep step{takes_from, spelling.places};
    const double heads = std::pow(letters, step.head);
    if (heads > most_heads) return {};
    const double passes = step.shift == Shift::none ? 0 : letters;
    links += heads + (2 + passes) * static_cast<double>(shape.buckets);
    level +=
        limbs * (cost::run_limb + passes * cost::sieved_limb(context.simd.runs.sieves_quickly));
  }
  level += cost::bucket_read * links;
  const double levels = cost::shifted_levels(
      static_cast<double>(length), static_cast<double>(length - std::ranges::max(spelling.counts)));
  const Integer tables{static_cast<double>(spelling.masks() * sizeof(simd::Bits)) * limbs +
                       2 * sizeof(Link) * links + 16 * stocks};
  SpacePlan plan{.shape = shape,
                 .bytes = tables + context.search_bytes(shape),
                 .set_up = 4 * level + cost::sift * links,
                 .level = level * levels / cost::dense_levels,
                 .steady = true};
  if (auto refusal = context.shortfall(plan.bytes, states)) {
    // Unless it is the only way, the arrangements need less, and theirs is the figure to give.
    return {.refusal = context.repeats(Scheme::shifts) ? *refusal : ""};
  }
  plan.build = [=, &simd = context.simd] {
    return std::make_unique<ShiftSpace>(steps, root, spelling, shape, simd);
  };
  return Candidates::only(std::move(plan));
}

}  // namespace libgroup::detail::space::shift
