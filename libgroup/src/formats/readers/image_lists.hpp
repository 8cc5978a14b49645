// Generators as lists of images, from 0 or from 1: rows of a table, lists as Python prints them,
// or JSON as CayleyPy holds them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <libgroup/load.hpp>

#include "formats/json.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::formats::readers {

struct ImageList {
  std::string name;
  std::size_t offset = 0;
  std::vector<Point> images{};
};

/// Adds the lists to a definition as its moves. If `images` is not given, they are active, and a
/// note says so. Unless `steps_known`, another says that CayleyPy would add no inverses.
Puzzle make_image_puzzle(const notation::Scanner& in, std::vector<ImageList> lists,
                         std::optional<Images> images, puzzle::permutation::Definition definition,
                         bool steps_known);

/// An object with `generators`, or one that maps each name to a list.
Puzzle read_json_images(const notation::Scanner& in, const Json& root,
                        std::optional<Images> images);

}  // namespace libgroup::detail::formats::readers
