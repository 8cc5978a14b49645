#include <libgroup/convert.hpp>

#include <array>
#include <iostream>

#include "grp/arguments.hpp"

namespace grp {
namespace {

Exit run_convert(const Arguments& arguments) {
  using libgroup::FileFormat;
  constexpr std::array formats{FileFormat::gap, FileFormat::tws, FileFormat::kpuzzle,
                               FileFormat::cayleypy};
  const FileFormat format = formats.at(arguments.choice("to", {"gap", "tws", "json", "cayleypy"}));
  const libgroup::Conversion conversion = convert(arguments.puzzle(), format, arguments.metric());
  for (const std::string& note : conversion.notes) std::cerr << "grp: note: " << note << '\n';
  write_output(arguments.text("output"), [&](std::ostream& out) { out << conversion.text; });
  return Exit::yes;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "the same puzzle for another tool",
          {"SOURCE"},
          {{"to", "FORMAT", "gap, tws (twsearch), json (cubing.js's KPuzzle) or cayleypy"},
           {"output", "FILE", "write there, whole or not at all"}},
          {"grp convert cube:2 --to gap", "grp convert lrx:8 --to tws",
           "grp convert topspin:8,4 --to json --colours 1,1,1,1,2,2,2,2"},
          run_convert};
}

}  // namespace grp
