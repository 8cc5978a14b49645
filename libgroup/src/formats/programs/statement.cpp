#include "formats/programs/statement.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace libgroup::detail::formats::programs {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// GAP's functions that change the list that they are given.
bool changes_list(std::string_view function) {
  return is_among(function, {"Add", "Append", "Remove", "Unbind", "AddSet", "RemoveSet", "UniteSet",
                             "IntersectSet", "SubtractSet", "Apply", "Shuffle", "CopyListEntries",
                             "TriangulizeMat"}) ||
         ((function.starts_with("Sort") || function.starts_with("StableSort")) &&
          !function.starts_with("Sorted"));
}

class StatementReader {
 public:
  StatementReader(notation::Scanner& in, Language language) : in_(in), language_(language) {}

  Statement read() {
    result_.start = result_.value_start = in_.offset();
    const std::string_view before = in_.since(0);
    result_.has_block = language_ == Language::python &&
                        (before.ends_with(' ') || before.ends_with('\t')) && is_indented(before);
    while (!in_.at_end() && !at_terminator()) token();
    if (!blocks_.empty()) in_.fail(blocks_.back().offset, "this block is not closed");
    result_.end = in_.offset();
    in_.accept(';');
    return std::move(result_);
  }

 private:
  struct Bracket {
    std::string call;
    bool first_argument = true;
  };
  struct Block {
    std::size_t offset;
    std::size_t brackets;
    bool is_function;
  };

  static bool is_indented(std::string_view before) {
    const std::size_t last = before.find_last_not_of(" \t");
    return last != std::string_view::npos && before[last] == '\n';
  }

  [[nodiscard]] bool by_lines() const {
    return language_ == Language::python || language_ == Language::mathematica;
  }
  [[nodiscard]] std::size_t outer_brackets() const {
    return blocks_.empty() ? 0 : blocks_.back().brackets;
  }
  [[nodiscard]] bool at_top() const { return brackets_.size() == outer_brackets(); }

  [[nodiscard]] bool at_terminator() const {
    if (by_lines()) return brackets_.empty() && (in_.peek() == '\n' || in_.peek() == ';');
    return in_.peek() == ';' && blocks_.empty();
  }

  void token() {
    const std::size_t start = in_.offset();
    const char c = in_.peek();
    if (comment(start)) {
      if (start != result_.start || by_lines()) return;
      in_.take_while(is_space);
      result_.start = result_.value_start = in_.offset();
      return;
    }
    if (is_letter(c) || c == '_') return word(start);
    if (c == '"' || (c == '\'' && language_ != Language::magma)) return string(start, c);
    const bool assigns =
        by_lines() ? c == '=' && in_.peek(1) != '=' : c == ':' && in_.peek(1) == '=';
    if (assigns) return assignment(start);
    in_.seek(start + 1);
    if (is_space(c)) return;
    if (is_digit(c)) in_.take_while(is_digit);
    of_part_ = of_part_ || (at_top() && (c == '[' || c == '.'));
    if (by_lines() && std::string_view{"=<>!"}.find(c) != std::string_view::npos) in_.accept('=');
    if (c == '-' && in_.peek() == '>') result_.has_function = true;
    if (c == '(' || c == '[' || c == '{' ||
        (c == '<' && language_ == Language::magma && opens_angle())) {
      in_.check_nesting(brackets_.size() + 1);
      const bool call = previous_ == 'a' && (c != '[' || language_ == Language::mathematica);
      if (call) result_.effects.mentions.back().is_called = true;
      brackets_.push_back({call ? result_.effects.mentions.back().name : ""});
      if (c == '<') angles_.push_back(brackets_.size());
    } else if (c == ')' || c == ']' || c == '}' ||
               (c == '>' && !angles_.empty() && angles_.back() == brackets_.size())) {
      if (c == '>') angles_.pop_back();
      if (!at_top()) brackets_.pop_back();
      if (declaring_ == ')') declaring_ = 0;
    } else if (c == ',' && !brackets_.empty()) {
      brackets_.back().first_argument = false;
    } else if (c == ';') {
      begin_inner_statement();
    } else if (previous_ == 'a' && (c == '!' || (c == '.' && is_digit(in_.peek())))) {
      result_.effects.mentions.back().is_indexed = true;
    } else if (c == ':' && language_ == Language::python && brackets_.empty()) {
      result_.has_block = true;
    }
    plain_ = plain_ && language_ == Language::magma && (!angles_.empty() || c == '>');
    previous_ = c;
  }

  // After a name, as in `sub<` and `G<a,b>`. Magma compares with `lt`.
  [[nodiscard]] bool opens_angle() const { return previous_ == 'a'; }

  bool comment(std::size_t start) {
    const auto until = [&](std::string_view closing) {
      const std::size_t length = in_.rest().find(closing);
      if (length == std::string_view::npos) in_.fail(start, "this comment is not closed");
      in_.seek(in_.offset() + length + closing.size());
      in_.blank(start);
      return true;
    };
    if (language_ == Language::magma && in_.accept("/*")) return until("*/");
    if (language_ == Language::mathematica && in_.accept("(*")) return until("*)");
    const bool sign = in_.peek() == '#';
    if (!sign && !in_.rest().starts_with("//")) return false;
    const bool is_operator =
        sign ? language_ == Language::magma || language_ == Language::mathematica : by_lines();
    const std::string_view line = in_.rest().substr(0, in_.rest().find('\n'));
    // Magma has no such comments, but people write them.
    if (is_operator && (by_lines() || line.find(';') != std::string_view::npos ||
                        !trim(in_.since(result_.start)).empty())) {
      result_.is_opaque = true;
      return false;
    }
    in_.seek(start + line.size());
    in_.blank(start);
    return true;
  }

  void string(std::size_t start, char mark) {
    const std::string triple(3, mark);
    const std::string_view closing =
        std::string_view{triple}.substr(in_.rest().starts_with(triple) ? 0 : 2);
    in_.seek(start + closing.size());
    while (!in_.accept(closing)) {
      if (mark == '\'' && closing.size() == 1 && (in_.at_end() || in_.peek() == '\n')) {
        in_.seek(start + 1);  // It was an apostrophe.
        break;
      }
      if (in_.at_end()) in_.fail(start, "this string is not closed");
      in_.seek(in_.offset() + (in_.peek() == '\\' && in_.rest().size() > 1 ? 2 : 1));
    }
    plain_ = false;
    previous_ = mark;
  }

  void begin_inner_statement() {
    brackets_.resize(std::min(brackets_.size(), outer_brackets()));
    angles_.clear();
    targets_.clear();
    declaring_ = 0;
    plain_ = true;
    of_part_ = false;
    previous_ = ';';
  }

  // Returns whether the word is a keyword.
  bool keyword(const std::string& word, std::size_t start) {
    if (by_lines()) {
      if (is_among(word, {"for", "del", "as", "def", "import"})) declaring_ = 'f';
      if (word == "in") declaring_ = 0;
      return is_among(word, {"for", "del", "as", "def", "import", "in"});
    }
    const bool magma = language_ == Language::magma;
    const bool function =
        word == "function" || (magma && is_among(word, {"procedure", "intrinsic"}));
    if (magma ? is_among(word, {"end", "until"}) : is_among(word, {"end", "fi", "od", "until"})) {
      if (!blocks_.empty()) blocks_.pop_back();
      if (magma && word == "end") {
        in_.take_while(is_space);
        read_identifier(in_);
      }
    } else if (function || is_among(word, {"if", "for", "while", "repeat"}) ||
               (magma && is_among(word, {"case", "try"}) && in_.peek() != '<')) {
      in_.check_nesting(blocks_.size() + 1);
      result_.has_function = result_.has_function || function;
      result_.defines_function =
          result_.defines_function || (function && blocks_.empty() && brackets_.empty());
      blocks_.push_back({start, brackets_.size(), function});
      result_.has_block = true;
    } else if (!is_among(word, {"do", "then", "else", "elif", "local", "in", "return", "delete",
                                "print", "time"})) {
      return false;
    }
    if (word != "in" || declaring_ == 'f') begin_inner_statement();
    if (function) declaring_ = ')';
    if (word == "local") declaring_ = ';';
    if (word == "for" || word == "delete") declaring_ = 'f';
    if (is_among(word, {"return", "time"}) && blocks_.empty()) result_.value_start = in_.offset();
    return true;
  }

  void word(std::size_t start) {
    std::string name = read_identifier(in_);
    if (previous_ != '.' && keyword(name, start)) {
      previous_ = ';';
      return;
    }
    Effects& effects = result_.effects;
    const Bracket around = brackets_.empty() ? Bracket{} : brackets_.back();
    if (declaring_ == ')' || declaring_ == ';') effects.local.insert(name);
    if (declaring_ == 'f' && at_top()) assign(name, effects.assigned);
    if (language_ == Language::magma ? previous_ == '~'
        : language_ == Language::gap
            ? around.first_argument && changes_list(around.call)
            : in_.peek() == '.' || is_among(around.call, {"AppendTo", "PrependTo", "shuffle"})) {
      effects.changed.insert(name);
    }
    const bool names_generator = language_ == Language::magma && plain_ && !angles_.empty();
    if (names_generator) generators_.push_back(name);
    if (at_top() && previous_ != '.') targets_.push_back(name);
    effects.mentions.push_back({std::move(name), start, around.call, around.first_argument});
    previous_ = 'a';
  }

  void assign(const std::string& name, std::set<std::string>& to) {
    const bool in_function = std::ranges::any_of(blocks_, &Block::is_function);
    if (in_function && &to == &result_.effects.assigned &&
        (language_ == Language::magma || result_.effects.local.contains(name)))
      return;
    to.insert(name);
  }

  // Within brackets it names a record's field or a parameter.
  void assignment(std::size_t start) {
    in_.seek(start + (by_lines() ? 1 : 2));
    const char before = std::exchange(previous_, '=');
    if (!at_top()) return;
    const bool whole = before == 'a' || before == '>';
    // After a lost `;`, only the last name is a target.
    if (assignments_++ > 0 && blocks_.empty() && !by_lines() && !targets_.empty()) {
      targets_.erase(targets_.begin(), targets_.end() - 1);
      of_part_ = false;
    }
    // Python unpacks into `(a, b)`.
    for (std::size_t i = 0; by_lines() && targets_.empty() && i < result_.effects.mentions.size();
         ++i)
      result_.effects.assigned.insert(result_.effects.mentions[i].name);
    of_part_ = of_part_ && targets_.size() == 1;
    for (const std::string& name : targets_) {
      if (!of_part_) assign(name, result_.effects.assigned);
      if (!whole || !plain_) assign(name, result_.effects.changed);
    }
    for (const std::string& name : generators_) assign(name, result_.effects.assigned);
    if (plain_ && targets_.size() == 1 && assignments_ == 1 && blocks_.empty()) {
      result_.target = targets_.front();
      result_.generator_names = generators_;
      result_.value_start = in_.offset();
      result_.effects.mentions.clear();
    }
    targets_.clear();
    generators_.clear();
    plain_ = of_part_ = false;
  }

  notation::Scanner& in_;
  Language language_;
  Statement result_;
  std::vector<Bracket> brackets_;
  std::vector<std::size_t> angles_;  // the depths of the brackets that are `<`
  std::vector<Block> blocks_;
  std::vector<std::string> targets_;     // the names outside brackets in the innermost statement
  std::vector<std::string> generators_;  // and those in its `<>`
  bool plain_ = true;                    // whether it has had nothing but names so far
  bool of_part_ = false;  // whether it speaks of a part of its first name, as `a[1]` and `a.b` do
  std::size_t assignments_ = 0;
  char declaring_ = 0;   // names are local up to this character; 'f': they are a loop's variables
  char previous_ = ';';  // the last token's first character, or 'a' for a name
};

}  // namespace

std::string read_identifier(notation::Scanner& in) {
  constexpr std::size_t longest = 1023;  // GAP's own limit
  const std::size_t start = in.offset();
  std::string name;
  if (!is_letter(in.peek()) && in.peek() != '_') return name;
  for (;;) {
    name +=
        in.take_while([](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '@'; });
    if (name.size() > longest)
      in.refuse(start, concat("this name is longer than the limit of ", longest));
    if (in.peek() != '\\' || in.peek(1) == '\0') return name;
    name += in.peek(1);
    in.seek(in.offset() + 2);
  }
}

Statement read_statement(notation::Scanner& in, Language language) {
  return StatementReader{in, language}.read();
}

}  // namespace libgroup::detail::formats::programs
