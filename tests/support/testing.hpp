// What every test file starts with.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include <libgroup/libgroup.hpp>

#include "support/oracles.hpp"
#include "support/samples.hpp"

namespace test {

using namespace libgroup;
using testing::ElementsAre;
using testing::HasSubstr;

inline Permutation perm(std::string_view cycles) { return parse_permutation(cycles); }
inline Group group_of(std::string_view source) { return load_group(source); }
inline Integer big(const char* digits) { return Integer{digits}; }
inline Integer factorial_of(std::size_t n) { return factorial(Integer{n}); }
inline std::string data_file(const std::string& name) {
  return LIBGROUP_SOURCE_DIR "/data/" + name;
}

/// The message of the error of that type that the action throws.
template <class Error, class Action>
std::string error_of(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace test
