#include "cli/program.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <iostream>
#include <new>
#include <system_error>
#include <utility>

#include <libgroup/error.hpp>

namespace cli {

int run_program(std::string_view prefix, const std::function<Exit()>& body) {
  const auto fail = [&](Exit code, std::string_view message, std::string_view preface = {}) {
    std::cerr << prefix << preface << message << '\n';
    return static_cast<int>(code);
  };
  try {
    const Exit code = body();
    std::cout.flush();
    check_output();
    return static_cast<int>(code);
  } catch (const libgroup::InputError& error) {
    return fail(Exit::bad_input, with_flags(error.what()));
  } catch (const libgroup::LimitError& error) {
    return fail(Exit::over_limit, error.what());
  } catch (const libgroup::IoError& error) {
    return fail(Exit::failed_io, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(Exit::failed_io, error.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::over_limit, "out of memory");
  } catch (const std::exception& error) {
    return fail(Exit::fault, error.what(), "internal error, please report it: ");
  }
}

std::string with_flags(std::string message) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> flags{
      {{"`images=active`", "--images active"},
       {"`images=passive`", "--images passive"},
       {"`notation=cubing`", "--notation cubing"}}};
  for (const auto& [setting, flag] : flags) {
    const std::size_t at = message.rfind(setting);
    if (at != std::string::npos) message.replace(at, setting.size(), flag);
  }
  return message;
}

void check_output() {
  if (std::cout) return;
  throw libgroup::IoError("cannot write the output: " + std::generic_category().message(errno));
}

}  // namespace cli
