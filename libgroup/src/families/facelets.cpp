#include "families/facelets.hpp"

#include <map>
#include <set>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::families {
namespace {

constexpr std::string_view facelet_order = "URFDLB";

// The place of a sticker's letter in the text.
std::size_t facelet_of(const Stickers& cube, std::size_t sticker) {
  const std::size_t area = cube.count() / 6;
  return facelet_order.find(cube.face_of(sticker).name) * area + sticker % area;
}

// Throws InputError, with no place.
class FaceletReader {
 public:
  FaceletReader(const Stickers& cube, std::string letters)
      : cube_(cube), letters_(std::move(letters)) {}

  Permutation read() {
    find_faces();
    Perm places(cube_.degree(), no_point);
    for (Point place = 0; place < cube_.degree(); ++place) {
      const std::size_t sticker = cube_.sticker_of(place);
      const std::vector<std::size_t> piece = piece_at(sticker);
      const Point home = piece.size() > 1 ? home_of(piece) : free_centre(sticker, places);
      if (home >= cube_.degree() || places[home] != no_point)
        throw InputError(describe(piece) + " is there twice");
      places[home] = place;
    }
    return to_permutation(std::move(places));
  }

 private:
  [[nodiscard]] char letter(std::size_t sticker) const {
    return letters_[facelet_of(cube_, sticker)];
  }
  [[nodiscard]] Vector normal(std::size_t sticker) const { return cube_.face_of(sticker).normal; }

  // The stickers of a cubie, this one first.
  [[nodiscard]] std::vector<std::size_t> piece_at(std::size_t sticker) const {
    const Vector cubie = cube_.cubie_of(sticker);
    std::vector<std::size_t> piece{sticker};
    for (const Face& on : faces) {
      if (on.normal != normal(sticker) && dot(cubie, on.normal) == cube_.size() - 1)
        piece.push_back(cube_.sticker_at(cubie, on.normal));
    }
    return piece;
  }

  [[nodiscard]] std::string describe(const std::vector<std::size_t>& piece) const {
    std::string colours;
    std::string place;
    for (const std::size_t sticker : piece) {
      colours += letter(sticker);
      place += cube_.face_of(sticker).name;
    }
    return concat("the ",
                  piece.size() == 3   ? "corner "
                  : piece.size() == 2 ? "edge "
                                      : "centre ",
                  quote(colours), " at ", place);
  }

  void find_faces() {
    std::map<char, std::size_t> counts;
    for (const char c : letters_) ++counts[c];
    for (const auto& [c, count] : counts) {
      if (count != letters_.size() / 6)
        throw InputError(concat("each colour needs ", letters_.size() / 6, " stickers, but ",
                                quote({&c, 1}), " has ", count));
    }
    const int reach = cube_.size() - 1;
    if (cube_.size() % 2 == 1) {
      for (const Face& on : faces)
        belongs_[letter(cube_.sticker_at(reach * on.normal, on.normal))] = on.normal;
      if (belongs_.size() != faces.size())
        throw InputError("two middle centres have the same colour");
      return;
    }
    // The colour opposite another is the one that shares no corner with it.
    for (const std::size_t held :
         piece_at(cube_.sticker_at({-reach, -reach, -reach}, face('D').normal))) {
      std::map<char, std::size_t> others = counts;
      for (std::size_t sticker = 0; sticker < cube_.count(); ++sticker) {
        if (letter(sticker) != letter(held) || piece_at(sticker).size() < 3) continue;
        for (const std::size_t neighbour : piece_at(sticker)) others.erase(letter(neighbour));
      }
      belongs_[letter(held)] = normal(held);
      if (others.size() == 1) belongs_[others.begin()->first] = -1 * normal(held);
    }
    if (belongs_.size() != faces.size())
      throw InputError("these corners are not those of one cube: check their stickers");
  }

  // The rotation that takes two perpendicular faces to two others, on a vector.
  static Vector rotated(Vector v, Vector a, Vector b, Vector to_a, Vector to_b) {
    return dot(v, a) * to_a + dot(v, b) * to_b + dot(v, cross(a, b)) * cross(to_a, to_b);
  }

  // Two stickers fix the rotation that takes a piece home.
  [[nodiscard]] Point home_of(const std::vector<std::size_t>& piece) const {
    const Vector to_a = belongs_.at(letter(piece[0]));
    const Vector to_b = belongs_.at(letter(piece[1]));
    const auto home = [&](Vector v) {
      return rotated(v, normal(piece[0]), normal(piece[1]), to_a, to_b);
    };
    if (dot(to_a, to_b) != 0 || home(normal(piece.back())) != belongs_.at(letter(piece.back())))
      throw InputError(describe(piece) + " is no piece of this cube");
    return cube_.point_of(cube_.sticker_at(home(cube_.cubie_of(piece[0])), to_a));
  }

  // A centre has four homes, which no one can tell apart.
  [[nodiscard]] Point free_centre(std::size_t sticker, const Perm& places) const {
    const Face& on = cube_.face_of(sticker);
    const Vector to = belongs_.at(letter(sticker));
    for (const Face& side : faces) {
      if (dot(side.normal, to) != 0) continue;
      const Point home = cube_.point_of(cube_.sticker_at(
          rotated(cube_.cubie_of(sticker), on.normal, on.right, to, side.normal), to));
      if (places[home] == no_point) return home;
    }
    throw InputError("too many centres of one kind are like " + describe({sticker}));
  }

  const Stickers& cube_;
  std::string letters_;
  std::map<char, Vector> belongs_;  // the face of each colour
};

class FaceletNotation final : public puzzle::permutation::PositionNotation {
 public:
  explicit FaceletNotation(std::shared_ptr<const Stickers> cube) : cube_(std::move(cube)) {}

  [[nodiscard]] std::optional<Permutation> read(notation::Scanner& in) const override {
    std::string letters{in.rest()};
    std::erase_if(letters, [](char c) {
      return is_space(c) || std::string_view{",;/|[]\"'"}.find(c) != std::string_view::npos;
    });
    const bool numbers = std::ranges::none_of(letters, is_letter);
    if (numbers &&
        (letters.size() != cube_->count() || std::set(letters.begin(), letters.end()).size() != 6))
      return std::nullopt;
    if (letters.size() != cube_->count())
      in.fail(in.offset(),
              concat("expected ", cube_->count(), " facelets, found ", letters.size()));
    return in.blame(in.offset(), [&] { return FaceletReader{*cube_, letters}.read(); });
  }

  [[nodiscard]] std::string write(const Points& pieces) const override {
    std::string text(cube_->count(), ' ');
    for (std::size_t sticker = 0; sticker < text.size(); ++sticker) {
      const Point place = cube_->point_of(sticker);
      // Pieces that the puzzle leaves out are shown at home.
      text[facelet_of(*cube_, sticker)] =
          cube_->face_of(place < pieces.size() ? cube_->sticker_of(pieces[place]) : sticker).name;
    }
    return text;
  }

 private:
  std::shared_ptr<const Stickers> cube_;
};

}  // namespace

std::shared_ptr<const puzzle::permutation::PositionNotation> facelet_notation(
    std::shared_ptr<const Stickers> stickers) {
  return std::make_shared<const FaceletNotation>(std::move(stickers));
}

}  // namespace libgroup::detail::families
