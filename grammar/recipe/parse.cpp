
#include <deque>

#include "grammar/recipe/syntax.hpp"
#include "grammar/recipe/value_rules.hpp"
#include "grammar/text.hpp"

namespace tilewright::syntax {
namespace rules {
namespace {

struct Indentation : star<blank> {};
struct Key : identifier {};
struct BlockName : plus<not_at<two<'/'>>, not_one<' ', '\t', '\n', '\r'>> {};
struct RowText : RestOfLine {};
struct FieldLine : seq<Key, Gap, one<'='>, Gap, FieldValue> {};
struct BlockLine : seq<Key, opt<plus<blank>, BlockName>, AtLineEnd> {};
struct RowLine : seq<one<'|'>, RowText> {};
struct BadLine : RestOfLine {};
struct Statement : seq<Indentation, sor<RowLine, FieldLine, BlockLine, BadLine>> {};
struct Line : seq<sor<AtLineEnd, Statement>, Gap, opt<Comment>, sor<Newline, eof>> {};
struct File : until<eof, Line> {};

/// Names a character that looks like something else, as word processors and web pages leave them.
std::string hint_for(std::string_view rest) {
  const std::vector<std::string_view> points = code_points(rest.substr(0, 200));
  for (const std::string_view point : points) {
    if (point == "\u00A0") return "; the line holds a no-break space (U+00A0): type an ordinary space";
    if (point == "\u201C" || point == "\u201D") return "; write strings with straight quotes (\")";
    if (point == "\u2212" || point == "\u2013") return "; write a minus sign as '-'";
    if (point == "\uFEFF") return "; the line holds a stray byte-order mark (U+FEFF)";
    if (point == "\n" || point == "\r") break;
  }
  return "";
}

/// Builds the tree line by line. `open_` holds the blocks that the current line may belong to.
class TreeState : public ValueState {
 public:
  TreeState(const Source& file, Diagnostics& diagnostics) : ValueState{file}, diagnostics_(diagnostics) {
    open_.push_back({Block{.kind = {&file}, .name = {&file}}});
  }

  Span key;
  Span name;
  Span whole_value;

  /// Closes blocks until the innermost is the one that a line with this indentation belongs to.
  /// Indentations compare as text: a deeper one must start with the shallower one, so tabs need no width.
  void indent(Span span) {
    const std::string_view mine = span.text();
    while (open_.size() > 1 && open_.back().header.starts_with(mine)) close();
    Level& level = open_.back();
    if (!level.members && mine.starts_with(level.header)) level.members = mine;
    current_ = mine;
    if (level.members == mine || level.discarded) return;
    const std::string_view expected = level.members.value_or(level.header);
    if (!expected.starts_with(mine) && !mine.starts_with(expected)) {
      error(span, "tabs and spaces are mixed, so the depth of this line is ambiguous");
    } else if (mine.size() > expected.size()) {
      error(span, "this line is indented deeper than the one above, which opens no block");
    } else {
      error(span, "this line's indentation matches no open block");
    }
  }

  void add_field() {
    if (Expr value = take_value(); !open_.back().discarded) {
      open_.back().block.fields.push_back({key, std::move(value), whole_value});
    }
  }

  void add_row(Span text) { open_.back().block.rows.push_back(text); }

  void open_block() {
    const bool too_deep = open_.size() > kMaxNesting;
    if (too_deep && !open_.back().discarded) {
      diagnostics_.report(Code::Limit, key, "blocks nest more than 256 levels deep");
    }
    open_.push_back({Block{.kind = key, .name = name}, current_, std::nullopt, too_deep});
  }

  void bad_line(Span text) {
    error(text, "expected 'key = value' or a block such as 'Noise Grain'" + hint_for(text.text()));
    open_.push_back({{}, current_, std::nullopt, true});
  }

  Expr take_value() {
    if (failure && !diagnostics_.full()) {
      std::string_view rest(failure->at, source.text().end());
      // What is wrong is the next word, if the line has one.
      const std::size_t next = rest.find_first_not_of(" \t");
      if (next != std::string_view::npos && rest[next] != '\n' && rest[next] != '\r')
        rest.remove_prefix(next);
      diagnostics_.report(failure->code, Span::of(source, rest.substr(0, 0)),
                          std::string(failure->message) + hint_for(rest));
    }
    return std::move(stack.back());
  }

  Block finish() {
    while (open_.size() > 1) close();
    return std::move(open_.back().block);
  }

 private:
  struct Level {
    Block block;
    std::string_view header;                  // the indentation of the block's own line
    std::optional<std::string_view> members;  // that of its first member
    bool discarded = false;
  };

  void close() {
    Level level = std::move(open_.back());
    open_.pop_back();
    if (!level.discarded) open_.back().block.blocks.push_back(std::move(level.block));
  }

  void error(Span span, std::string message) {
    open_.back().block.damaged = true;
    diagnostics_.report(Code::Syntax, span, std::move(message));
  }

  Diagnostics& diagnostics_;
  std::deque<Level> open_;
  std::string_view current_;
};

template <class Rule>
struct Build : nothing<Rule> {};

/// An action that hands the matched span to `Handler`.
template <auto Handler>
struct WithSpan {
  static void apply(const auto& in, TreeState& state) { Handler(state, state.span(in.begin(), in.end())); }
};

void set_key(TreeState& state, Span span) {
  state.key = span;
  state.name = {span.source, span.end, span.end};
}
void set_name(TreeState& state, Span span) { state.name = span; }
void set_value(TreeState& state, Span span) { state.whole_value = span; }
void indent(TreeState& state, Span span) { state.indent(span); }
void add_field(TreeState& state, Span /*line*/) { state.add_field(); }
void open_block(TreeState& state, Span /*line*/) { state.open_block(); }
void add_row(TreeState& state, Span span) { state.add_row(span); }
void bad_line(TreeState& state, Span span) { state.bad_line(span); }

// clang-format off
template <> struct Build<Key> : WithSpan<set_key> {};
template <> struct Build<BlockName> : WithSpan<set_name> {};
template <> struct Build<FieldValue> : WithSpan<set_value> {};
template <> struct Build<Indentation> : WithSpan<indent> {};
template <> struct Build<FieldLine> : WithSpan<add_field> {};
template <> struct Build<BlockLine> : WithSpan<open_block> {};
template <> struct Build<RowText> : WithSpan<add_row> {};
template <> struct Build<BadLine> : WithSpan<bad_line> {};
// clang-format on

template <class Rule>
void run(std::string_view text, TreeState& state) {
  memory_input<tracking_mode::lazy> input(text.data(), text.size(), "");
  parse<Rule, Build>(input, state);
}

}  // namespace
}  // namespace rules

std::string Expr::unquoted() const {
  if (kind != Kind::String) return std::string(text());
  const std::string_view inside = text().substr(1, text().size() - 2);
  std::string result;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    if (inside.substr(i).starts_with("\\\"") || inside.substr(i).starts_with("\\\\")) ++i;
    result += inside[i];
  }
  return result;
}

Block parse_recipe(const Source& source, Diagnostics& diagnostics) {
  rules::TreeState state(source, diagnostics);
  if (!check_encoding(source, diagnostics)) {
    Block empty = state.finish();
    empty.damaged = true;
    return empty;
  }
  rules::run<rules::File>(source.text(), state);
  return state.finish();
}

Expr parse_value(Span text, Diagnostics& diagnostics) {
  rules::TreeState state(*text.source, diagnostics);
  rules::run<rules::seq<rules::Gap, rules::FieldValue>>(text.text(), state);
  return state.take_value();
}

}  // namespace tilewright::syntax
