// How a program ends: errors as messages, and the exit codes that all our programs share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace cli {

enum class Exit { yes = 0, no = 1, bad_input = 2, over_limit = 3, failed_io = 4, fault = 70 };

/// Runs `body`, and gives the exit code. An error goes to standard error, after `prefix`.
int run_program(std::string_view prefix, const std::function<Exit()>& body);

/// The library names a setting as `images=passive`, in back quotes. This makes it a flag.
std::string with_flags(std::string message);

/// Throws libgroup::IoError if a write to standard output has failed.
void check_output();

}  // namespace cli
