#include "formats/readers/image_lists.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

void check_images(const notation::Scanner& in, const ImageList& list, Point origin, bool square) {
  const std::size_t size = list.images.size();
  std::vector<bool> seen(size);
  for (const Point image : list.images) {
    const bool in_range = image - origin < size;
    if (in_range && !seen[image - origin]) {
      seen[image - origin] = true;
      continue;
    }
    in.blame(list.offset, [&] {
      throw NotAPermutation(concat(
          "a list of ", size, " images must hold each of ", origin, " to ", size - 1 + origin,
          " once, but has ", image, in_range ? " twice" : "", "; write a cycle as (1,2,3)",
          square ? ", and give matrices a line such as 'modulus: 5'" : ""));
    });
  }
}

bool lacks_an_inverse(const std::vector<Move>& moves) {
  std::set<std::size_t> hashes;
  for (const Move& move : moves) hashes.insert(std::hash<Permutation>{}(move.permutation));
  return std::ranges::any_of(moves, [&](const Move& move) {
    return !hashes.contains(std::hash<Permutation>{}(move.permutation.inverse()));
  });
}

std::vector<std::string> json_labels(const notation::Scanner& in, const Json& list) {
  std::vector<std::string> labels;
  if (list.type == Json::Type::text) {
    for (const char c : list.text) labels.emplace_back(1, c);
  } else if (list.type == Json::Type::numbers) {
    for (const Point number : list.numbers) labels.push_back(std::to_string(number));
  } else {
    for (const Json& item : expect_type(in, list, Json::Type::list).items) {
      labels.push_back(expect_type(in, item, Json::Type::text).text);
    }
  }
  return labels;
}

}  // namespace

Puzzle make_image_puzzle(const notation::Scanner& in, std::vector<ImageList> lists,
                         std::optional<Images> images, puzzle::permutation::Definition definition,
                         bool steps_known) {
  const bool from_zero = std::ranges::any_of(
      lists, [](const ImageList& list) { return std::ranges::count(list.images, 0) > 0; });
  const Point origin = from_zero ? 0 : 1;

  for (ImageList& list : lists) {
    in.blame(list.offset, [&] { check_degree(list.images.size()); });
    check_images(in, list, origin, list.images.size() == lists.size());
    definition.degree = std::max(definition.degree, list.images.size());
    in.blame(list.offset, [&] { check_storage(lists.size(), definition.degree); });
    for (Point& image : list.images) image -= origin;
    Perm perm = images == Images::passive ? inverse(list.images) : std::move(list.images);
    definition.moves.push_back({std::move(list.name), to_permutation(std::move(perm))});
  }
  if (!definition.colours.empty() && definition.colours.size() < definition.degree) {
    in.fail(0, concat("expected a colour for each of ", definition.degree, " points, found ",
                      definition.colours.size()));
  }
  if (lists.empty()) {
    definition.notes.emplace_back("the source has no generators");
  } else if (!images) {
    definition.notes.push_back(
        concat("read as lists of images from ", origin,
               ", active (point i goes to p[i]); if new[i] = old[p[i]], pass `images=passive`"));
  }
  if (!steps_known && lacks_an_inverse(definition.moves))
    definition.notes.emplace_back(
        "inverses are added as steps; CayleyPy adds none, which is `metric=given`");
  return in.blame(0, [&] { return puzzle::permutation::make_puzzle(std::move(definition)); });
}

Puzzle read_json_images(const notation::Scanner& in, const Json& root,
                        std::optional<Images> images) {
  const Json* generators = root.find({"generators", "generators_permutations", "gens", "moves"});
  const bool bare = generators == nullptr;
  if (bare) generators = &root;
  if (generators->type != Json::Type::object) expect_type(in, *generators, Json::Type::list);
  std::vector<ImageList> lists;
  for (const Json& item : generators->items) {
    lists.push_back({item.key, item.offset, expect_type(in, item, Json::Type::numbers).numbers});
  }
  puzzle::permutation::Definition definition;
  if (bare)
    return make_image_puzzle(in, std::move(lists), images, std::move(definition),
                             images != Images::passive);

  for (const Json& member : root.items) {
    const std::string& key = member.key;
    if (key == "generator_names" || key == "names") {
      const std::vector<std::string> names = json_labels(in, member);
      if (names.size() != lists.size()) {
        in.fail(member.offset, concat("expected ", lists.size(), " names, found ", names.size()));
      }
      for (std::size_t i = 0; i < names.size(); ++i) lists[i].name = names[i];
    } else if (key == "central_state" || key == "colours" || key == "colors") {
      definition.colours = json_labels(in, member);
      definition.degree = definition.colours.size();
      in.blame(member.offset, [&] { check_degree(definition.degree); });
      const std::set<std::string_view> distinct(definition.colours.begin(),
                                                definition.colours.end());
      const bool covers = lists.empty() || definition.degree >= lists.front().images.size();
      if (covers && distinct.size() == definition.degree) definition.colours.clear();
    } else if (key == "metric") {
      definition.metric = in.blame(member.offset, [&] { return parse_metric(member.text); });
    } else if (key == "images") {
      const Images recorded = in.blame(member.offset, [&] { return parse_images(member.text); });
      images = images.value_or(recorded);
    } else if (&member != generators && key != "name" && key != "format_version") {
      definition.notes.push_back(quote(key) + " is not used");
    }
  }
  const bool from_cayleypy =
      images == Images::passive || root.find({"central_state", "generator_names"}) != nullptr;
  return make_image_puzzle(in, std::move(lists), images, std::move(definition),
                           !from_cayleypy || root.find({"metric"}) != nullptr);
}

}  // namespace libgroup::detail::formats::readers
