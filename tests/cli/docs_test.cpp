// Runs the commands in README.md and docs/*.md, and compares what they print with what the pages
// show. scripts/check-install builds their C++ samples.
//
// - A command is a line in a fenced block that starts with `grp ` or `$ grp `. A backslash at its
//   end joins the next line to it.
// - A page's commands run in order, by bash, in one temporary folder that has a copy of `data`.
// - The lines under a `$` command are its output, in which `...` stands for any lines. Those that
//   start with `grp: ` are on standard error.
// - Each must exit 0 or 1, unless it shows an error; then it must exit 2, 3 or 4.
// - A command whose trailing comment contains the word `long` is skipped.
// - A block whose fence names a file, as in ```text title="rings.txt", is saved under that name.
//
// If LIBGROUP_RELEASE names a copy of an earlier release, its pages are run instead. Of their
// output only CSV and JSON are compared, since tables and messages may change.
#include <cstdlib>
#include <filesystem>
#include <span>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using Lines = std::vector<std::string>;

const char* earlier_release() { return std::getenv("LIBGROUP_RELEASE"); }

std::filesystem::path doc_root() {
  return earlier_release() != nullptr ? earlier_release() : LIBGROUP_SOURCE_DIR;
}

Lines doc_pages() {
  Lines pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator{doc_root() / "docs"}) {
    if (entry.path().extension() == ".md")
      pages.push_back("docs/" + entry.path().filename().string());
  }
  std::ranges::sort(pages);
  return pages;
}

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream in{text};
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

bool shows(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown.front() == "...")
    return shows(shown.subspan(1), printed) ||
           (!printed.empty() && shows(shown, printed.subspan(1)));
  return !printed.empty() && shown.front() == printed.front() &&
         shows(shown.subspan(1), printed.subspan(1));
}

struct DocCommand {
  std::string text;
  Lines out{};
  Lines err{};
};

std::vector<DocCommand> doc_commands(const Lines& block) {
  std::vector<DocCommand> commands;
  for (std::size_t i = 0; i < block.size(); ++i) {
    const bool prompted = block[i].starts_with("$ ");
    DocCommand command{block[i].substr(prompted ? 2 : 0)};
    if (!command.text.starts_with("grp ")) continue;
    while (command.text.ends_with('\\') && i + 1 < block.size()) command.text += '\n' + block[++i];
    while (prompted && i + 1 < block.size() && !block[i + 1].starts_with("$ ")) {
      const std::string& line = block[++i];
      (line.starts_with("grp: ") ? command.err : command.out).push_back(line);
    }
    const std::size_t comment = command.text.rfind(" #");
    if (comment == std::string::npos || command.text.find("long", comment) == std::string::npos)
      commands.push_back(std::move(command));
  }
  return commands;
}

bool is_for_programs(const std::string& command) {
  return testing::Value(command, testing::ContainsRegex("--format (csv|json)|^grp sweep"));
}

void run_doc_command(const DocCommand& command, const TemporaryFolder& folder) {
  SCOPED_TRACE(command.text);
  const Outcome outcome =
      run({"bash", "-c", "set -o pipefail; PATH=$0:$PATH; cd \"$1\";" + command.text,
           LIBGROUP_BIN_DIR, folder.path("")});
  const bool fails = !command.err.empty() && !command.err.back().starts_with("grp: note:");
  // A reader that stops early, such as head, ends grp with 141.
  const std::vector<int> allowed = fails ? std::vector{2, 3, 4} : std::vector{0, 1, 141};
  EXPECT_THAT(outcome.exit_code, testing::AnyOfArray(allowed)) << outcome.err;

  if (earlier_release() != nullptr && !is_for_programs(command.text)) return;
  EXPECT_TRUE(command.out.empty() || shows(command.out, lines_of(outcome.out))) << outcome.out;
  EXPECT_THAT(lines_of(outcome.err), testing::IsSupersetOf(command.err));
}

class DocPage : public testing::TestWithParam<std::string> {};

TEST_P(DocPage, CommandsPrintWhatIsShown) {
  const TemporaryFolder folder;
  std::filesystem::copy(doc_root() / "data", folder.path("data"),
                        std::filesystem::copy_options::recursive);
  std::istringstream page{read_file(doc_root() / GetParam())};
  for (std::string fence; std::getline(page, fence);) {
    if (!fence.starts_with("```")) continue;
    std::string text;
    for (std::string line; std::getline(page, line) && line != "```";) text += line + '\n';
    ASSERT_TRUE(page) << "a fence is not closed";
    const std::size_t quote = fence.find('"');
    if (quote != std::string::npos)
      static_cast<void>(folder.write(fence.substr(quote + 1, fence.rfind('"') - quote - 1), text));
    for (const DocCommand& command : doc_commands(lines_of(text))) run_doc_command(command, folder);
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, DocPage, testing::ValuesIn(doc_pages()), [](const auto& page) {
  std::string name = std::filesystem::path{page.param}.stem();
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(DocOutput, MustMatchLineForLineExceptAtAnEllipsis) {
  const Lines printed{"a", "b", "c"};
  EXPECT_TRUE(shows(printed, printed));
  EXPECT_TRUE(shows(Lines{"a", "..."}, printed));
  EXPECT_TRUE(shows(Lines{"...", "b", "...", "c"}, printed));
  EXPECT_FALSE(shows(Lines{"a", "b"}, printed));
  EXPECT_FALSE(shows(Lines{"...", "c", "a"}, printed));
}

}  // namespace
}  // namespace test
