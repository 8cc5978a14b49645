#include "formats/programs/transcript.hpp"

#include "formats/lines.hpp"

namespace libgroup::detail::formats::programs {

void blank_transcript(notation::Scanner& in, std::string_view prompt) {
  const std::size_t start = in.offset();
  bool open = false;  // whether a statement awaits its ';'
  for (in.take_while(is_space); !in.at_end(); in.take_while(is_space)) {
    const std::size_t line_start = in.offset();
    const bool prompted = in.accept(prompt) || in.accept('>');
    in.blank(line_start);
    const std::string_view whole = in.take_while([](char c) { return c != '\n'; });
    // In Magma, whose prompt is `>`, a `#` asks for a size.
    const std::string_view line = trim(whole.substr(0, whole.find(prompt == ">" ? "//" : "#")));
    // People also paste statements without their prompts. Output has `:=` only inside records.
    const std::size_t assignment = line.find(":=");
    const bool assigns = assignment != std::string_view::npos && assignment < line.find('(');
    if (!prompted && !open && !assigns && !line.ends_with(';')) {
      in.blank(line_start);
    } else if (!line.empty()) {
      open = !line.ends_with(';');
    }
  }
  in.seek(start);
}

}  // namespace libgroup::detail::formats::programs
