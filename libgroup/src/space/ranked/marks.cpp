#include "space/ranked/marks.hpp"

#include <algorithm>
#include <array>

namespace libgroup::detail::space::ranked {
namespace {

constexpr std::size_t max_marks = 16;

std::size_t commonest_kind(const PieceOrbit& orbit) {
  return static_cast<std::size_t>(std::ranges::max_element(orbit.counts) - orbit.counts.begin());
}

class MarksCoordinate final : public Coordinate {
 public:
  MarksCoordinate(const PieceOrbit& orbit, std::span<const Perm> moves)
      : places_(orbit.places.size()), symbols_(orbit.symbols.size()) {
    for (std::size_t kind = 0; kind < orbit.counts.size(); ++kind) {
      const auto [first, last] = std::equal_range(orbit.kind_of.begin(), orbit.kind_of.end(), kind);
      const auto symbol = static_cast<Point>(first - orbit.kind_of.begin());
      if (kind == commonest_kind(orbit)) {
        plain_ = symbol;
        continue;
      }
      kinds_.push_back(
          {count_, count_ + orbit.counts[kind], symbol, static_cast<Point>(last - first)});
      count_ += orbit.counts[kind];
    }
    tabulate_binomials();
    for (const Kind& kind : kinds_) {
      size_ *= subsets(kind);
      for (std::size_t i = kind.first; i < kind.last; ++i) size_ *= kind.twists;
    }
    for (const Perm& move : moves) {
      for (const PieceImage& image : move_pieces(orbit, move)) {
        for (const Point symbol : image.symbols)
          moved_.push_back({static_cast<Point>(image.place), symbol});
      }
    }
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }

  [[nodiscard]] std::uint64_t rank(const StateVector& symbols) const override {
    Marks marks{};
    std::size_t count = 0;
    for (const Kind& kind : kinds_) {
      for (Point place = 0; place < places_; ++place) {
        if (symbols[place] - kind.symbol < kind.twists) marks.at(count++) = {place, symbols[place]};
      }
    }
    return rank_marks(marks);
  }

  [[nodiscard]] StateVector unrank(std::uint64_t value) const override {
    StateVector symbols(places_, plain_);
    const Marks marks = unrank_marks(value);
    for (const Mark mark : std::span{marks}.first(count_)) symbols[mark.place] = mark.symbol;
    return symbols;
  }

  void move(std::span<const std::uint64_t> values, std::size_t first, std::size_t moves,
            std::uint64_t stride, std::uint64_t* out) const override {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Marks marks = unrank_marks(values[i]);
      for (std::size_t move = 0; move < moves; ++move) {
        const Mark* const images = &moved_[(first + move) * places_ * symbols_];
        Marks moved;
        for (std::size_t j = 0; j < count_; ++j)
          moved[j] = images[marks[j].place * symbols_ + marks[j].symbol];
        out[move * values.size() + i] += stride * rank_marks(moved);
      }
    }
  }

 private:
  struct Mark {
    Point place;
    Point symbol;
  };
  using Marks = std::array<Mark, max_marks>;  // by kind

  struct Kind {
    std::size_t first;  // of its marks
    std::size_t last;
    Point symbol;  // its first
    Point twists;
  };

  // No entry passes the number of arrangements, since no kind is commoner than the plain one.
  void tabulate_binomials() {
    std::size_t most = 0;
    for (const Kind& kind : kinds_) most = std::max(most, kind.last - kind.first);
    binomials_.assign(most + 1, std::vector<std::uint64_t>(places_ + 1));
    std::ranges::fill(binomials_[0], 1);
    for (std::size_t k = 1; k <= most; ++k) {
      for (std::size_t n = 1; n <= places_; ++n)
        binomials_[k][n] = binomials_[k][n - 1] + binomials_[k - 1][n - 1];
    }
  }

  [[nodiscard]] std::uint64_t subsets(const Kind& kind) const {
    return binomials_[kind.last - kind.first][places_ - kind.first];
  }

  // Sorts each kind's marks by their places.
  std::uint64_t rank_marks(Marks& marks) const {
    std::uint64_t rank = 0;
    for (const Kind& kind : kinds_) {
      for (std::size_t i = kind.first + 1; i < kind.last; ++i) {
        for (std::size_t j = i; j > kind.first && marks[j].place < marks[j - 1].place; --j)
          std::swap(marks[j], marks[j - 1]);
      }
      rank *= subsets(kind);
      for (std::size_t i = kind.first; i < kind.last; ++i) {
        Point index = marks[i].place;
        for (std::size_t j = 0; j < kind.first; ++j)
          index -= marks[j].place < marks[i].place ? 1 : 0;
        rank += binomials_[i - kind.first + 1][index];
      }
      for (std::size_t i = kind.first; kind.twists > 1 && i < kind.last; ++i)
        rank = rank * kind.twists + marks[i].symbol - kind.symbol;
    }
    return rank;
  }

  [[nodiscard]] Marks unrank_marks(std::uint64_t value) const {
    Marks marks;
    for (auto kind = kinds_.rbegin(); kind != kinds_.rend(); ++kind) {
      for (std::size_t i = kind->last; i-- > kind->first;) {
        marks[i].symbol = kind->symbol;
        if (kind->twists == 1) continue;
        marks[i].symbol += static_cast<Point>(value % kind->twists);
        value /= kind->twists;
      }
      std::uint64_t subset = value % subsets(*kind);
      value /= subsets(*kind);
      for (std::size_t i = kind->last; i-- > kind->first;) {
        const std::uint64_t* const row = binomials_[i - kind->first + 1].data();
        std::size_t index = 0;  // the last whose entry is at most `subset`, found with no branch
        for (std::size_t span = places_; span > 1; span -= span / 2)
          index += row[index + span / 2] <= subset ? span / 2 : 0;
        subset -= row[index];
        marks[i].place = static_cast<Point>(index);
      }
      // The later kinds were numbered as if these places were not there.
      for (std::size_t i = kind->first; i < kind->last; ++i) {
        for (std::size_t j = kind->last; j < count_; ++j)
          marks[j].place += marks[j].place >= marks[i].place ? 1 : 0;
      }
    }
    return marks;
  }

  std::size_t places_;
  std::size_t symbols_;
  std::size_t count_ = 0;  // of the marks
  Point plain_ = 0;
  std::uint64_t size_ = 1;
  std::vector<Kind> kinds_;
  std::vector<std::vector<std::uint64_t>> binomials_;  // n over k, at [k][n]
  std::vector<Mark> moved_;                            // by move, place and symbol
};

}  // namespace

bool has_few_marks(const PieceOrbit& orbit) {
  const std::size_t plain = commonest_kind(orbit);
  return orbit.places.size() - orbit.counts[plain] <= max_marks &&
         std::ranges::count(orbit.kind_of, plain) == 1;
}

std::unique_ptr<Coordinate> make_marks_coordinate(const PieceOrbit& orbit,
                                                  std::span<const Perm> moves) {
  return std::make_unique<MarksCoordinate>(orbit, moves);
}

}  // namespace libgroup::detail::space::ranked
