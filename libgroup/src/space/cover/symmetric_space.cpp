#include "space/cover/symmetric_space.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>

#include <libgroup/error.hpp>
#include <set>

#include "backtrack/automorphisms.hpp"
#include "space/cover/gather.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::space::cover {
namespace {

// t s = h t'^(symmetry^-1), so the neighbour of x t is the state (x h)^symmetry t'.
struct SymmetricEdge {
  std::uint32_t bucket;
  std::uint16_t row;  // h's rank, until the rows are numbered
  std::uint16_t symmetry;
};

// How a symmetry moves the states of a bucket.
struct Conjugation {
  std::vector<simd::Slot> row;  // empty if it centralises H
  std::vector<simd::BitPermutation> maps;
  Buffer<std::uint8_t> tables;

  [[nodiscard]] simd::Slot apply(std::size_t slot) const {
    if (row.empty()) return static_cast<simd::Slot>(slot);
    const simd::Slot entry = row[slot >> 6U];
    return static_cast<simd::Slot>((entry & ~63U) | maps[entry & 63U][slot & 63U]);
  }
};

class SymmetricSpace final : public BucketSpace {
 public:
  SymmetricSpace(SymmetricDesign design, const SpaceContext& context)
      : design_(std::move(design)),
        shape_(design_.shape),
        simd_(context.simd),
        foot_(design_.layout.chain, design_.layout.cut, design_.layout.chain.length()),
        layout_(foot_, design_.layout.limbs),
        tables_(simd_.prepare(layout_.maps())),
        classes_(design_.layout.chain.base(), design_.top, design_.symmetries, context.budget) {
    shape_.buckets = classes_.size();
    if (const auto cause = context.shortfall(
            symmetric_space_bytes(shape_) + context.search_bytes(shape_), shape_.states))
      throw LimitError(*cause);
    std::map<std::vector<Perm>, std::uint16_t> numbers;
    for (const Perm& symmetry : design_.symmetries)
      numbers.emplace(backtrack::conjugates(symmetry, design_.columns), numbers.size());
    for (const Perm& symmetry : design_.symmetries) {
      inverses_.push_back(numbers.at(backtrack::conjugates(inverse(symmetry), design_.columns)));
      conjugations_.push_back(conjugation(symmetry));
    }
    link(context.budget);
  }

  [[nodiscard]] Shape shape() const override { return shape_; }
  [[nodiscard]] State root() const override { return 0; }

  [[nodiscard]] StateVector position(State state) const override {
    return product(design_.root, element(state));
  }

  // One for each bucket of the class. A symmetry's coset in the bucket's stabiliser picks that.
  [[nodiscard]] std::vector<StateVector> positions(State state) const override {
    const Perm own = element(state);
    std::vector<StateVector> result;
    std::set<std::vector<Point>> cosets;
    std::vector<Point> top = design_.layout.chain.base();
    top.resize(design_.layout.cut);
    for (const Perm& symmetry : design_.symmetries) {
      const Perm image = conjugate(own, symmetry);
      if (cosets.insert(product(top, image)).second) result.push_back(product(design_.root, image));
    }
    return result;
  }

  [[nodiscard]] State locate(const StateVector& position) const override {
    const Perm plain = product(inverse(design_.root), position);
    Perm element = design_.action.extend(plain, false);
    if (!design_.layout.chain.contains(element)) element = design_.action.extend(plain, true);
    std::vector<std::uint16_t> symmetries;
    classes_.minimisers(element, symmetries);
    const SymmetricEdge edge = edge_to(element, symmetries.front());
    return make_state(edge.bucket, conjugations_[edge.symmetry].apply(layout_.slot(edge.row)));
  }

  [[nodiscard]] Record numbering() const override {
    Record record{static_cast<std::uint64_t>(Scheme::symmetric)};
    const auto put_lists = [&](const std::vector<Perm>& lists) {
      record.push_back(lists.size());
      for (const Perm& list : lists) put_list(record, list);
    };
    put_lists(design_.action.blocks());
    put_lists(design_.symmetries);
    describe_layout(design_.layout, layout_, record);
    for (const std::vector<Perm>& level : design_.top) put_lists(level);
    return record;
  }

  [[nodiscard]] std::optional<State> step(State state, std::size_t step) const override {
    return follow(state, forward(bucket_of(state))[step]);
  }

  std::size_t expand(std::span<const State> states, State* out) const override {
    for (const State state : states) {
      for (const SymmetricEdge edge : backward(bucket_of(state))) *out++ = follow(state, edge);
    }
    return states.size() * shape_.steps;
  }

  void dependants(std::size_t bucket, std::vector<std::size_t>& out) const override {
    for (const SymmetricEdge edge : backward(bucket)) out.push_back(edge.bucket);
  }

  void pull(std::size_t bucket, PullContext& context) const override {
    const std::size_t limbs = shape_.limbs;
    for (const SymmetricEdge edge : forward(context.next_bucket)) {
      if (const simd::Bits* const source = context.source(edge.bucket))
        context.ahead.push_back(source);
    }
    context.sources.clear();
    context.buckets.resize(shape_.steps * limbs);
    simd::Bits* spare = context.buckets.data();
    for (const SymmetricEdge edge : forward(bucket)) {
      const simd::Bits* source = context.source(edge.bucket);
      if (source == nullptr) continue;
      if (const Conjugation& by = conjugations_[edge.symmetry]; !by.row.empty()) {
        std::fill_n(spare, limbs, 0);
        const simd::Source stored{source, by.row.data()};
        simd::Pass pass{spare, limbs, {}, by.tables.data(), {&stored, 1}, {}};
        pass.ahead.fill(spare);
        pass.ahead[0] = context.ahead.back();
        if (context.ahead.size() > 1) context.ahead.pop_back();
        simd_.gather(pass);
        source = std::exchange(spare, spare + limbs);
      }
      context.sources.push_back({source, row(edge)});
    }
    gather_sources(simd_, tables_.data(), shape_, context);
  }

  [[nodiscard]] Tally tally(std::size_t bucket, const simd::Bits* limbs,
                            std::uint64_t count) const override {
    const auto found = fixed_.find(bucket);
    if (found == fixed_.end()) return {count * shape_.symmetries, count * shape_.symmetries};
    std::uint64_t fixed = count;
    for (const simd::Bits* const mask : found->second) {
      for (std::size_t u = 0; u < shape_.limbs; ++u) {
        if (mask[u] != 0) fixed += static_cast<unsigned>(std::popcount(limbs[u] & mask[u]));
      }
    }
    const std::size_t weight = shape_.symmetries / (found->second.size() + 1);
    return {count * weight, fixed * weight};
  }

 private:
  [[nodiscard]] Perm element(State state) const {
    Perm h = identity(design_.action.degree());
    foot_.divide(h, foot_.inverse(layout_.rank(slot_of(state))));
    return product(h, classes_.representative(bucket_of(state)));
  }

  [[nodiscard]] std::span<const SymmetricEdge> forward(std::size_t bucket) const {
    return {&edges_[bucket * design_.columns.size()], shape_.steps};
  }
  [[nodiscard]] std::span<const SymmetricEdge> backward(std::size_t bucket) const {
    return {&edges_[(bucket + 1) * design_.columns.size() - shape_.steps], shape_.steps};
  }
  [[nodiscard]] const simd::Slot* row(SymmetricEdge edge) const {
    return &rows_[edge.row * shape_.limbs];
  }
  [[nodiscard]] State follow(State state, SymmetricEdge edge) const {
    return make_state(edge.bucket, conjugations_[edge.symmetry].apply(
                                       layout_.multiply(slot_of(state), row(edge))));
  }

  // (k u)^symmetry = k^symmetry k' u', where u^symmetry = k' u'.
  [[nodiscard]] Conjugation conjugation(const Perm& symmetry) const {
    const Perm preimages = product(
        {foot_.base().begin(), foot_.base().begin() + static_cast<std::ptrdiff_t>(foot_.length())},
        inverse(symmetry));
    bool central = true;
    const auto image = [&](std::size_t slot) {
      Perm images = preimages;
      foot_.divide(images, foot_.inverse(layout_.rank(slot)));
      map_points(images, symmetry.data());
      const auto result = static_cast<simd::Slot>(layout_.slot(foot_.sift(images)));
      central = central && result == slot;
      return result;
    };
    Conjugation result{{}, layout_.maps(), {}};
    for (std::size_t u = 0; u < shape_.limbs; ++u) result.row.push_back(image(u * 64));
    for (std::size_t k = 0; k < shape_.bits; ++k) {
      const simd::Slot moved = image(k);
      for (std::size_t m = 0; m < shape_.bits; ++m) result.maps[m][k] = layout_.maps()[m][moved];
    }
    if (central) return {};
    result.tables = simd_.prepare(result.maps);
    return result;
  }

  [[nodiscard]] SymmetricEdge edge_to(const Perm& element, std::uint16_t symmetry) const {
    BaseImages images;
    const std::span<Point> used{images.data(), design_.layout.chain.length()};
    const std::uint32_t bucket = classes_.split(element, symmetry, used);
    const std::size_t after = layout_.slot(foot_.sift(used.subspan(design_.layout.cut)));
    return {
        bucket,
        static_cast<std::uint16_t>(layout_.rank(conjugations_[inverses_[symmetry]].apply(after))),
        symmetry};
  }

  void link(const Budget& budget) {
    const std::size_t columns = design_.columns.size();
    edges_ = Buffer<SymmetricEdge>{shape_.buckets * columns};
    std::vector<SymmetricEdge> loops;  // one for each further symmetry that keeps a bucket
    std::mutex mutex;
    parallel_ranges(budget, shape_.buckets, 64, [&](std::size_t bucket, std::size_t end, auto) {
      std::vector<std::uint16_t> symmetries;
      Perm moved;
      for (; bucket < end; ++bucket) {
        const Perm element = classes_.representative(bucket);
        classes_.minimisers(element, symmetries);
        for (std::size_t i = 1; i < symmetries.size(); ++i) {
          const SymmetricEdge loop = edge_to(element, symmetries[i]);
          const std::scoped_lock lock{mutex};
          loops.push_back(loop);
        }
        for (std::size_t column = 0; column < columns; ++column) {
          moved = element;
          map_points(moved, design_.columns[column].data());
          classes_.minimisers(moved, symmetries);
          edges_[bucket * columns + column] = edge_to(moved, symmetries.front());
        }
      }
    });

    std::vector<std::uint32_t> row_of(foot_.size(), no_point);
    std::vector<std::uint32_t> ranks;
    for (const std::span<SymmetricEdge> edges :
         {std::span{edges_.data(), edges_.size()}, std::span{loops}}) {
      for (SymmetricEdge& edge : edges) {
        if (row_of[edge.row] == no_point) {
          row_of[edge.row] = static_cast<std::uint32_t>(ranks.size());
          ranks.push_back(edge.row);
        }
        edge.row = static_cast<std::uint16_t>(row_of[edge.row]);
      }
    }
    rows_ = layout_.rows(ranks, budget);
    for (const SymmetricEdge loop : loops) fixed_[loop.bucket].push_back(fixed_states(loop));
  }

  const simd::Bits* fixed_states(SymmetricEdge loop) {
    const std::uint16_t symmetry = conjugations_[loop.symmetry].row.empty() ? 0 : loop.symmetry;
    const auto [entry, is_new] = masks_.try_emplace({loop.row, symmetry}, shape_.limbs);
    for (std::size_t u = 0; is_new && u < shape_.limbs; ++u) {
      if (slot_of(follow(u * 64, loop)) >> 6U != u) continue;
      for (std::size_t bit = 0; bit < shape_.bits; ++bit) {
        if (slot_of(follow(u * 64 + bit, loop)) == u * 64 + bit)
          entry->second[u] |= simd::Bits{1} << bit;
      }
    }
    return entry->second.data();
  }

  SymmetricDesign design_;
  Shape shape_;
  const simd::SimdOps& simd_;
  Ranker foot_;
  BucketLayout layout_;
  Buffer<std::uint8_t> tables_;
  CosetClasses classes_;
  std::vector<std::uint16_t> inverses_;  // by symmetry
  std::vector<Conjugation> conjugations_;
  Buffer<SymmetricEdge> edges_;
  Buffer<simd::Slot> rows_;
  // By bucket: the states that each further symmetry of it fixes. Many share their masks.
  std::map<std::size_t, std::vector<const simd::Bits*>> fixed_;
  std::map<std::pair<std::uint16_t, std::uint16_t>, std::vector<simd::Bits>> masks_;
};

}  // namespace

Integer symmetric_space_bytes(const Shape& shape) {
  const std::size_t order = shape.limbs * shape.bits;
  const Integer edges = Integer{shape.buckets} * shape.steps * (shape.directed ? 2 : 1);
  const Integer marks = Integer{shape.states / order} * 3 / 16;
  return edges * sizeof(SymmetricEdge) + Integer{shape.buckets} * 8 + marks +
         std::min(edges, Integer{order}) * shape.limbs * sizeof(simd::Slot);
}

std::unique_ptr<Space> make_symmetric_space(SymmetricDesign design, const SpaceContext& context) {
  return std::make_unique<SymmetricSpace>(std::move(design), context);
}

}  // namespace libgroup::detail::space::cover
