#include "space/cascade/cascade_space.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <set>
#include <utility>

#include "space/cascade/cascade_plan.hpp"

namespace libgroup::detail::space::cascade {
namespace {

class CascadeSpace final : public BucketSpace {
 public:
  CascadeSpace(std::shared_ptr<const CascadePlan> plan, StateVector root, const simd::SimdOps& simd)
      : plan_(std::move(plan)),
        cascade_(plan_->cascade),
        cuts_(plan_->cuts),
        classes_(plan_->classes),
        shape_(plan_->space.shape),
        moves_{shape_.steps * (shape_.directed ? 2 : 1)},
        root_(std::move(root)),
        simd_(simd),
        lines_(cascade_.size(cuts_.line, cuts_.bit).get_ui()),
        width_(cascade_.size(cuts_.bit, cascade_.stages().size()).get_ui()),
        stride_(static_cast<std::uint32_t>((width_ + 63) / 64 * 64)) {
    const std::vector<simd::Slot> map_of = tabulate_maps();
    rows_.reserve(2 * lines_ * cascade_.letters(cuts_.line));
    for (std::uint32_t letter = 0; letter < cascade_.letters(cuts_.line); ++letter) {
      for (std::uint32_t line = 0; line < lines_; ++line) {
        const Cascade::Arrow next = cascade_.follow(cuts_.line, cuts_.bit, {line, letter});
        rows_.insert(rows_.end(), {static_cast<simd::Slot>(next.value), map_of[next.letter]});
      }
    }
  }

  [[nodiscard]] Shape shape() const override { return shape_; }
  [[nodiscard]] State root() const override { return 0; }
  [[nodiscard]] Record numbering() const override { return describe_cascade(*plan_); }
  [[nodiscard]] std::vector<simd::Bits> full_bucket() const override {
    return full_lines(shape_, lines_, width_, stride_);
  }

  [[nodiscard]] StateVector position(State state) const override {
    return position(classes_.representative(bucket_of(state)), slot_of(state));
  }

  [[nodiscard]] std::vector<StateVector> positions(State state) const override {
    std::vector<StateVector> result;
    std::set<std::uint32_t> buckets;
    for (std::size_t symmetry = 0; symmetry < shape_.symmetries; ++symmetry) {
      const Cascade::Arrow image =
          arrow(classes_.representative(bucket_of(state)), moves_.alone(symmetry));
      if (buckets.insert(image.value).second)
        result.push_back(position(image.value, follow(slot_of(state), image)));
    }
    return result;
  }

  [[nodiscard]] State locate(const StateVector& position) const override {
    Arrangement symbols;
    for (const ranked::PieceOrbit& orbit : plan_->pieces)
      symbols.push_back(orbit.symbols_in(position));
    const std::vector<std::size_t> digits = cascade_.digits(std::move(symbols));
    std::array<std::size_t, 3> parts{};
    for (std::size_t stage = digits.size(); stage-- > 0;)
      parts.at(part_of(stage)) = parts.at(part_of(stage)) * cascade_.radix(stage) + digits[stage];
    const auto bucket = static_cast<std::uint32_t>(parts[0]);
    const auto [number, symmetry] = classes_.image(bucket);
    return make_state(number,
                      follow(parts[1] * stride_ + parts[2], arrow(bucket, moves_.alone(symmetry))));
  }

  [[nodiscard]] std::optional<State> step(State state, std::size_t step) const override {
    return follow(state, step);
  }

  std::size_t expand(std::span<const State> states, State* out) const override {
    for (const State state : states) {
      for (std::size_t step = 0; step < shape_.steps; ++step)
        *out++ = follow(state, backward(step));
    }
    return states.size() * shape_.steps;
  }

  void dependants(std::size_t bucket, std::vector<std::size_t>& out) const override {
    for (std::size_t step = 0; step < shape_.steps; ++step)
      out.push_back(edge(bucket, backward(step)).value);
  }

  void pull(std::size_t bucket, PullContext& context) const override {
    context.sources.clear();
    for (std::size_t step = 0; step < shape_.steps; ++step) {
      const Cascade::Arrow by = edge(bucket, step);
      if (const simd::Bits* const source = context.source(by.value))
        context.sources.push_back(
            {source, row(by), reinterpret_cast<const std::uint8_t*>(tables_.data())});
    }
    context.ahead.clear();
    for (std::size_t step = 0; step < std::min(shape_.steps, simd::max_pass_sources); ++step) {
      if (const simd::Bits* const source = context.source(edge(context.next_bucket, step).value))
        context.ahead.push_back(source);
    }
    simd_.gather_tabled(context.line_pass(lines_, width_));
  }

  [[nodiscard]] Tally tally(std::size_t bucket, const simd::Bits* limbs,
                            std::uint64_t count) const override {
    const std::uint32_t own = classes_.representative(bucket);
    const std::size_t length = stride_ / 64;
    std::uint64_t fixed = count;
    std::size_t fixers = 1;
    for (std::size_t symmetry = 1; symmetry < shape_.symmetries; ++symmetry) {
      const Cascade::Arrow image = arrow(own, moves_.alone(symmetry));
      if (image.value != own) continue;
      ++fixers;
      const simd::Slot* const entries = row(image);
      for (std::size_t u = 0; u < lines_; ++u) {
        if (entries[2 * u] == u)
          fixed +=
              simd_.count_common(&limbs[u * length], &fixed_[entries[2 * u + 1] * length], length);
      }
    }
    return {count * shape_.symmetries / fixers, fixed * shape_.symmetries / fixers};
  }

 private:
  [[nodiscard]] StateVector position(std::size_t bucket, std::size_t slot) const {
    std::array<std::size_t, 3> parts{bucket, slot / stride_, slot % stride_};
    std::vector<std::size_t> digits;
    for (std::size_t stage = 0; stage < cascade_.stages().size(); ++stage) {
      digits.push_back(parts.at(part_of(stage)) % cascade_.radix(stage));
      parts.at(part_of(stage)) /= cascade_.radix(stage);
    }
    const Arrangement symbols = cascade_.arrangement(digits);
    StateVector result = root_;
    for (std::size_t i = 0; i < symbols.size(); ++i) plan_->pieces[i].paint(symbols[i], result);
    return result;
  }

  // Returns each letter's map. Map 0 is the identity.
  std::vector<simd::Slot> tabulate_maps() {
    const auto width = static_cast<std::uint32_t>(width_);
    std::vector<simd::Slot> map_of;
    for (std::uint32_t bit = 0; bit < width; ++bit) maps_.push_back(static_cast<simd::Slot>(bit));
    for (std::uint32_t letter = 0; letter < cascade_.letters(cuts_.bit); ++letter) {
      const std::size_t start = maps_.size();
      for (std::uint32_t bit = 0; bit < width; ++bit)
        maps_.push_back(static_cast<simd::Slot>(
            cascade_.follow(cuts_.bit, cascade_.stages().size(), {bit, letter}).value));
      if (std::ranges::is_sorted(std::span{maps_}.subspan(start))) maps_.resize(start);
      map_of.push_back(static_cast<simd::Slot>(maps_.size() == start ? 0 : start / width));
    }
    tables_ = Buffer<simd::LimbSources>{maps_.size() / width * stride_ / 64};
    fixed_.resize(tables_.size());
    for (std::size_t map = 0; map < maps_.size() / width; ++map) {
      for (std::size_t bit = 0; bit < width; ++bit) {
        tables_[(map * stride_ + bit) / 64].set(bit % 64, maps_[map * width + bit]);
        if (maps_[map * width + bit] == bit)
          fixed_[(map * stride_ + bit) / 64] |= simd::Bits{1} << bit % 64;
      }
    }
    return map_of;
  }

  [[nodiscard]] std::size_t part_of(std::size_t stage) const {
    return (stage >= cuts_.line ? 1U : 0U) + (stage >= cuts_.bit ? 1U : 0U);
  }
  [[nodiscard]] std::size_t backward(std::size_t step) const {
    return shape_.directed ? shape_.steps + step : step;
  }
  // This one is between buckets,
  [[nodiscard]] Cascade::Arrow arrow(std::uint32_t bucket, std::size_t move) const {
    return cascade_.follow(0, cuts_.line, {bucket, cascade_.first_letter(move)});
  }
  // and this between their classes.
  [[nodiscard]] Cascade::Arrow edge(std::size_t number, std::size_t column) const {
    const std::uint32_t bucket = classes_.representative(number);
    const Cascade::Arrow plain = arrow(bucket, column);
    const auto [target, symmetry] = classes_.image(plain.value);
    return {target,
            symmetry == 0 ? plain.letter : arrow(bucket, moves_.step(column, symmetry)).letter};
  }
  [[nodiscard]] const simd::Slot* row(Cascade::Arrow edge) const {
    return &rows_[2 * lines_ * edge.letter];
  }

  [[nodiscard]] std::size_t follow(std::size_t slot, Cascade::Arrow by) const {
    const auto narrow = static_cast<std::uint32_t>(slot);
    const simd::Slot* const entry = row(by) + 2 * std::size_t{narrow / stride_};
    return entry[0] * stride_ + maps_[entry[1] * width_ + narrow % stride_];
  }
  [[nodiscard]] State follow(State state, std::size_t column) const {
    const Cascade::Arrow by = edge(bucket_of(state), column);
    return make_state(by.value, follow(slot_of(state), by));
  }

  std::shared_ptr<const CascadePlan> plan_;
  const Cascade& cascade_;
  Cuts cuts_;
  const BucketClasses& classes_;
  Shape shape_;
  MoveNumbers moves_;
  StateVector root_;
  const simd::SimdOps& simd_;
  std::size_t lines_;
  std::size_t width_;
  std::uint32_t stride_;          // of the lines, in bits
  std::vector<simd::Slot> maps_;  // by map and bit
  Buffer<simd::LimbSources> tables_;
  std::vector<simd::Bits> fixed_;  // by map: the bits that it leaves in place
  std::vector<simd::Slot> rows_;   // by letter and line: the new line, and the map
};

}  // namespace

Candidates plan_cascade_space(const Steps& steps, const StateVector& root,
                              std::vector<ranked::PieceOrbit> pieces, std::uint64_t states,
                              const SpaceContext& context) {
  Candidates result;
  for (CascadePlan& found : plan_cascades(steps, root, std::move(pieces), states, context)) {
    SpacePlan space = found.space;
    if (auto refusal = context.shortfall(space.bytes, states)) {
      result.refusal = *refusal;
      continue;
    }
    space.build = [plan = std::make_shared<const CascadePlan>(std::move(found)), root,
                   &simd = context.simd] {
      return std::make_unique<CascadeSpace>(plan, root, simd);
    };
    result.plans.push_back(std::move(space));
  }
  return result;
}

}  // namespace libgroup::detail::space::cascade
