#include "formats/programs/standard_groups.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "families/classical.hpp"
#include "families/linear.hpp"
#include "families/products.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::programs {
namespace {

enum class Standard {
  symmetric,
  alternating,
  cyclic,
  dihedral,
  mathieu,
  psl,
  pgl,
  sl,
  gl,
  direct,
  wreath
};

std::optional<Standard> find_standard(std::string_view function) {
  using enum Standard;
  constexpr std::array<std::pair<std::string_view, Standard>, 18> names{
      {{"SymmetricGroup", symmetric},
       {"Sym", symmetric},
       {"AlternatingGroup", alternating},
       {"Alt", alternating},
       {"CyclicGroup", cyclic},
       {"CyclicPermutationGroup", cyclic},
       {"DihedralGroup", dihedral},
       {"MathieuGroup", mathieu},
       {"PSL", psl},
       {"ProjectiveSpecialLinearGroup", psl},
       {"PGL", pgl},
       {"ProjectiveGeneralLinearGroup", pgl},
       {"SL", sl},
       {"SpecialLinearGroup", sl},
       {"GL", gl},
       {"GeneralLinearGroup", gl},
       {"DirectProduct", direct},
       {"WreathProduct", wreath}}};
  const auto* const found =
      std::ranges::find(names, function, &std::pair<std::string_view, Standard>::first);
  if (found == names.end()) return std::nullopt;
  return found->second;
}

class StandardGroup {
 public:
  StandardGroup(Evaluator& evaluator, Language language, std::string_view function,
                std::vector<Value> arguments, std::size_t start)
      : evaluator_(evaluator),
        language_(language),
        function_(function),
        arguments_(std::move(arguments)),
        start_(start) {}

  Value make(Standard kind) {
    using enum Standard;
    // GAP's filter IsPermGroup, which the evaluator gives as an empty list.
    const bool as_permutations =
        arguments_.size() > 1 && arguments_.front().is_list_of(Value::Type::unknown);
    if (as_permutations) arguments_.erase(arguments_.begin());
    abstract_ = language_ == Language::gap && !as_permutations;
    if (kind == direct || kind == wreath) return product(kind == direct);
    if (kind == psl || kind == pgl || kind == sl || kind == gl) return linear(kind);
    if (arguments_.size() != 1) fail("takes one number");
    const std::size_t n = number(0, 1);
    evaluator_.charge(n * 4 * sizeof(Point), start_);
    if (kind == dihedral) return dihedral_group(n);
    if (kind == mathieu)
      return from(built([&] { return families::mathieu(n); }), n,
                  language_ == Language::gap ? "" : concat("mathieu:", n));
    std::vector<Permutation> generators{families::run_cycle(1, n)};
    if (kind == symmetric && n > 2) generators.push_back(families::run_cycle(1, 2));
    if (kind == alternating) generators = alternating_generators(n);
    Value group = from(generators, n, kind == cyclic && abstract_ ? concat("cyclic:", n) : "");
    // Their points are the usual ones, but their generators are not these.
    if (language_ == Language::python || language_ == Language::mathematica)
      group.stand_in = std::make_shared<const StandIn>();
    return group;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    evaluator_.in().fail(start_, concat(function_, ' ', cause));
  }

  [[nodiscard]] std::size_t number(std::size_t i, std::int64_t least) const {
    const Value& value = arguments_[i];
    // `[1..n]` for n, or a field for its size.
    std::int64_t n = value.type == Value::Type::scalar ? value.field : value.integer;
    if (value.is_list_of(Value::Type::integer) &&
        std::ranges::all_of(*value.items, [&](const Value& point) { return point.integer == ++n; }))
      return static_cast<std::size_t>(std::max(n, least));
    if (value.items || value.element || n < least)
      fail(concat("is understood only for a number from ", least));
    evaluator_.in().blame(start_, [&] { check_degree(n); });
    return static_cast<std::size_t>(n);
  }

  template <class Make>
  [[nodiscard]] std::vector<Permutation> built(const Make& make) const {
    return evaluator_.in().blame(start_, [&] { return make().generators(); });
  }

  // If `taken_as` is not empty, it says what stands in for the language's own group.
  Value from(const std::vector<Permutation>& generators, std::size_t degree,
             const std::string& taken_as) {
    std::vector<Value> values;
    values.reserve(generators.size());
    for (const Permutation& generator : generators) {
      values.push_back(evaluator_.make(generator, start_));
      degree = std::max(degree, generator.degree());
    }
    Value group = evaluator_.group_of(std::move(values), start_);
    group.integer = static_cast<std::int64_t>(degree);
    if (taken_as.empty()) return group;
    group.stand_in = std::make_shared<const StandIn>(
        StandIn{concat(function_, " is taken as ", taken_as,
                       ", whose points and generators may not be those of the file's own system")});
    return group;
  }

  [[nodiscard]] std::vector<Permutation> alternating_generators(std::size_t n) const {
    if (n < 3) return {};
    if (n == 3) return {families::run_cycle(1, 3)};
    if (language_ != Language::magma)
      return {families::run_cycle(1, n - 1 + n % 2), families::run_cycle(n - 2, n)};
    return {families::run_cycle(1, n % 2 == 0 ? 2 : 1) * families::run_cycle(3, n),
            families::run_cycle(1, 3)};
  }

  // GAP gives its order, and the others the corners of its polygon.
  Value dihedral_group(std::size_t n) {
    if (language_ == Language::gap && n % 2 == 1) fail("takes an even order");
    const std::size_t corners = language_ == Language::gap ? n / 2 : n;
    if (language_ == Language::gap && !abstract_ && corners > 2)
      return from({families::run_cycle(1, corners), families::reversal(2, corners)}, corners, "");
    return from(families::dihedral(corners).generators(), corners,
                concat("dihedral:", corners, ", of order ", 2 * corners));
  }

  Value linear(Standard kind) {
    if (arguments_.size() != 2) fail("takes a dimension and the size of a field");
    const std::size_t n = number(0, 2);
    const std::size_t q = number(1, 2);
    if (n > 64) evaluator_.in().refuse(start_, concat("dimension ", n, " is over the limit of 64"));
    if (kind == Standard::psl)
      return from(built([&] { return families::projective_special(n, q); }), 0,
                  concat("psl:", n, ',', q));
    if (kind == Standard::pgl)
      return from(built([&] { return families::projective_general(n, q); }), 0,
                  concat("pgl:", n, ',', q));
    return from(built([&] { return families::linear_on_vectors(n, q, kind == Standard::sl); }), 0,
                "its action on all vectors");
  }

  [[nodiscard]] Puzzle factor(const Value& group) const {
    if (group.type != Value::Type::group) fail("takes groups");
    puzzle::permutation::Definition definition{.moves = named_moves(*group.items),
                                               .degree = static_cast<std::size_t>(group.integer)};
    return make_puzzle(std::move(definition));
  }

  Value product(bool is_direct) {
    if (arguments_.size() == 1 && arguments_.front().type == Value::Type::list)
      arguments_ = std::vector{*arguments_.front().items};
    if (arguments_.empty() || (!is_direct && arguments_.size() != 2)) fail("takes two groups");
    if (!is_direct) check_top(arguments_.back());
    Puzzle result = factor(arguments_.front());
    for (std::size_t i = 1; i < arguments_.size(); ++i) {
      const Puzzle next = factor(arguments_[i]);
      result = evaluator_.in().blame(start_, [&] {
        return is_direct ? families::direct_product(result, next)
                         : families::wreath_product(result, next);
      });
      evaluator_.charge(result.places() * result.move_names().size() * sizeof(Point), start_);
    }
    return from(result.generators(), result.places(),
                is_direct ? "the built-in product" : "the built-in wreath");
  }

  // A wreath product's order depends on the points of the group on top, so those must be certain.
  void check_top(const Value& group) const {
    const Puzzle top = factor(group);
    std::vector<bool> moved(top.places());
    for (const Permutation& generator : top.generators()) {
      for (Point point = 1; point <= generator.degree(); ++point)
        moved[point - 1] = moved[point - 1] || generator(point) != point;
    }
    if ((group.stand_in && !group.stand_in->note.empty()) || moved.empty() ||
        std::ranges::count(moved, false) > 0)
      fail(
          "is understood only if its second group is given as permutations, and moves all its "
          "points");
  }

  Evaluator& evaluator_;
  Language language_;
  std::string_view function_;
  std::vector<Value> arguments_;
  std::size_t start_;
  bool abstract_ = false;  // whether GAP would make a group that has no points
};

}  // namespace

bool names_standard_group(std::string_view function) { return find_standard(function).has_value(); }

Value standard_group(Evaluator& evaluator, Language language, std::string_view function,
                     const std::vector<Value>& arguments, std::size_t start) {
  return StandardGroup{evaluator, language, function, arguments, start}.make(
      find_standard(function).value());
}

}  // namespace libgroup::detail::formats::programs
