#include "puzzle/permutation/position_notation.hpp"

#include <algorithm>
#include <vector>

#include "notation/cycles.hpp"
#include "notation/labels.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/text.hpp"

namespace libgroup::detail::puzzle::permutation {
namespace {

class ListNotation final : public PositionNotation {
 public:
  // Every puzzle reads such lists.
  [[nodiscard]] std::optional<Permutation> read(notation::Scanner& /*in*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] std::string write(const Points& pieces) const override {
    return notation::join_numbers(pieces, 1);
  }
};

class SignedNotation final : public PositionNotation {
 public:
  explicit SignedNotation(std::size_t n) : n_(static_cast<Point>(n)) {}

  [[nodiscard]] std::optional<Permutation> read(notation::Scanner& in) const override {
    const std::size_t start = in.offset();
    const bool has_sign = in.rest().find_first_of("+-") != std::string_view::npos;
    const std::vector<notation::Label> labels = notation::read_labels(in, has_sign ? 0 : n_);
    if (labels.size() != n_ && !has_sign) return std::nullopt;
    if (labels.size() != n_)
      in.fail(start, concat("expected ", n_, " signed pieces, found ", labels.size()));
    Points pieces;
    for (notation::Label label : labels) {
      const std::string_view whole = label.text;
      if (whole.size() > 1 && (whole.starts_with('+') || whole.starts_with('-')))
        label.text.remove_prefix(1);
      if (!label.number())
        in.fail(label.offset, "expected a piece, such as +3 or -1, found " + quote(whole));
      pieces.push_back(static_cast<Point>(label.number().value_or(0)));
    }
    Perm places = in.blame(start, [&] { return places_of_pieces(pieces, 1, "piece"); });
    places.resize(2 * std::size_t{n_});
    for (Point piece = 0; piece < n_; ++piece) {
      places[n_ + piece] = n_ + places[piece];
      if (labels[places[piece]].text.starts_with('-')) std::swap(places[piece], places[n_ + piece]);
    }
    return to_permutation(std::move(places));
  }

  [[nodiscard]] std::string write(const Points& pieces) const override {
    std::string text;
    for (Point place = 0; place < n_; ++place)
      text.append(place == 0 ? "" : " ")
          .append(pieces[place] < n_ ? "+" : "-")
          .append(std::to_string(pieces[place] % n_ + 1));
    return text;
  }

 private:
  Point n_;
};

}  // namespace

Permutation read_piece_list(notation::Scanner& in, std::size_t degree) {
  const std::size_t start = in.offset();
  Points pieces;  // each plus 1
  for (const notation::Label& label : notation::read_labels(in, degree < 10 ? degree : 0)) {
    in.seek(label.offset);
    if (label.text.size() == 1 && is_digit(label.text[0])) {
      pieces.push_back(static_cast<Point>(label.text[0] - '0') + 1);
      continue;
    }
    if (!is_digit(in.peek()))
      in.fail_expected("cycles, such as (1,2,3)(4,5), or the piece at each place, such as 3,1,2");
    notation::read_point_range(in, 0, [&](Point piece) { pieces.push_back(piece); });
    if (in.offset() != label.offset + label.text.size())
      in.fail(label.offset, "expected a piece, found " + quote(label.text));
    if (pieces.size() > std::max<std::size_t>(2 * degree, 1000))
      in.fail(start, concat("expected a piece for each of ", degree, " places, found many more"));
  }
  if (pieces.size() != degree)
    in.fail(start, concat("expected a piece for each of ", degree, " places, found ", pieces.size(),
                          "; write a cycle in brackets, as (1,2,3)"));
  const Point first = std::ranges::count(pieces, 1) > 0 ? 0 : 1;
  for (Point& piece : pieces) --piece;
  return in.blame(start, [&] { return to_permutation(places_of_pieces(pieces, first, "piece")); });
}

std::shared_ptr<const PositionNotation> list_notation() {
  return std::make_shared<const ListNotation>();
}

std::shared_ptr<const PositionNotation> signed_notation(std::size_t n) {
  return std::make_shared<const SignedNotation>(n);
}

}  // namespace libgroup::detail::puzzle::permutation
