#include "compiler/editing/format.hpp"

#include <algorithm>

#include "compiler/editing/outline.hpp"
#include "compiler/schema/functions.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {
namespace {

constexpr std::size_t kIndent = 2;

std::string_view trim_end(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

std::string_view spelling_of_callee(std::string_view name) {
  if (const schema::FunctionSpec* function = schema::function_named(name)) return function->name;
  if (const schema::FunctionSpec* function = schema::colour_function_named(name)) return function->name;
  return schema::match_choice("I2 I3 F2 F3", name).value_or(name);
}

/// `materials/dark-oak` parses as arithmetic, so a value that may be read as text keeps its spacing.
std::vector<Token> tokens_to_space(const Statement& line) {
  using enum schema::FieldType;
  const syntax::Expr& value = line.field->value;
  const schema::FieldSpec* spec = line.field_spec;
  const bool takes_anything =
      spec != nullptr ? spec->type == Literal : line.spec != nullptr && line.spec->takes_any_key;
  if (takes_anything && !is_plain_alias(value.text())) return tokens_of(value);
  if (spec != nullptr && spec->type == Words && value.kind == syntax::Expr::Kind::List) {
    std::vector<Token> words;
    words.reserve(value.operands.size());
    for (const syntax::Expr& word : value.operands) words.push_back({Token::Role::Literal, word.span, &word});
    return words;
  }
  const bool is_text =
      spec == nullptr ||
      std::ranges::count(std::array{Text, Choice, Alias, Path, Words, Literal}, spec->type) != 0;
  return is_text ? std::vector<Token>{{Token::Role::Literal, value.span, &value}} : tokens_of(value);
}

class Formatter {
 public:
  explicit Formatter(const Source& source)
      : source_(source), out_(source.mark()), newline_(source.line_end()) {}

  std::string run(const Outline& outline) && {
    int line = 1;
    for (const Statement& statement : outline.statements()) {
      put_comments(line, source_.line_of(statement.start.begin), &statement);
      put_statement(statement);
      line = source_.line_of(statement.end) + 1;
    }
    put_comments(line, source_.line_count() + 1, nullptr);
    return std::move(out_);
  }

 private:
  void begin_line(std::size_t depth) {
    if (blank_before_ && started_) out_ += newline_;
    blank_before_ = false;
    started_ = true;
    out_.append(depth * kIndent, ' ');
  }

  /// A comment lines up with the next statement, unless it was typed deeper, in a block that has just ended.
  void put_comments(int first, int end, const Statement* next) {
    for (int number = first; number < end; ++number) {
      const std::string_view line = source_.line(number);
      const std::size_t width = line.find_first_not_of(" \t");
      if (width == std::string_view::npos) {
        blank_before_ = true;
        continue;
      }
      const auto inside =
          std::ranges::count_if(open_, [width](std::size_t header) { return header < width; });
      begin_line(std::max<std::size_t>(inside, next != nullptr ? next->depth : 0));
      out_.append(trim_end(line.substr(width))).append(newline_);
    }
  }

  void put_statement(const Statement& statement) {
    open_.resize(statement.depth);
    begin_line(statement.depth);
    const std::string_view word = statement.start.text();
    if (statement.kind == Statement::Kind::Row) {
      out_ += trim_end(Span{&source_, statement.start.begin, statement.end}.text());
    } else if (statement.kind == Statement::Kind::Header) {
      open_.push_back(indentation_at(statement.start).size());
      out_ += statement.spec != nullptr ? statement.spec->word() : word;
      if (!statement.block->name.text().empty()) out_.append(" ").append(statement.block->name.text());
    } else {
      const schema::FieldSpec* spec = statement.field_spec;
      out_.append(spec == nullptr               ? word
                  : same_word(spec->name, word) ? spec->name
                                                : spec->synonym)
          .append(" = ");
      put_value(statement);
    }
    const Span last_line = Span::of(source_, source_.line(source_.line_of(statement.end)));
    if (const std::string_view comment = trim(Span{&source_, statement.end, last_line.end}.text());
        !comment.empty())
      out_.append(" ").append(comment);
    out_ += newline_;
  }

  void put_value(const Statement& statement) {
    depth_ = field_depth_ = statement.depth;
    std::uint32_t done = statement.field->whole_value.begin;
    for (const Token& token : tokens_to_space(statement)) {
      put_between(done, token.span.begin);
      if (token.role == Token::Role::Operator) gap_ = gap_ == Gap::Break ? Gap::Break : Gap::Space;
      put(token.role == Token::Role::Callee ? spelling_of_callee(token.span.text()) : token.span.text());
      if (token.role == Token::Role::Operator) gap_ = Gap::Space;
      done = token.span.end;
    }
    put_between(done, statement.end);
  }

  void put_between(std::uint32_t begin, std::uint32_t end) {
    for (std::string_view rest = Span{&source_, begin, end}.text(); !rest.empty();) {
      const std::string_view piece = rest.substr(0, rest.starts_with("//") ? rest.find_first_of("\r\n") : 1);
      rest.remove_prefix(piece.size());
      if (piece == "\n" || piece == "\r") {
        gap_ = Gap::Break;
      } else if (piece.starts_with("//")) {
        gap_ = gap_ == Gap::Break ? Gap::Break : Gap::Space;
        put(trim_end(piece));
      } else if (piece != " " && piece != "\t") {
        if (piece == ")") --depth_;
        put(piece);
        if (piece == "(") ++depth_;
        if (piece == ",") gap_ = Gap::Space;
      }
    }
  }

  void put(std::string_view text) {
    // A list that runs on after a comma has no bracket open, but is indented as if it had.
    const int least = text == ")" ? 0 : field_depth_ + 1;
    if (gap_ == Gap::Break) out_.append(newline_).append(std::max(depth_, least) * kIndent, ' ');
    if (gap_ == Gap::Space) out_ += ' ';
    gap_ = Gap::None;
    out_ += text;
  }

  enum class Gap : std::uint8_t { None, Space, Break };

  const Source& source_;
  std::string out_;
  std::string_view newline_;
  std::vector<std::size_t> open_;  // how far each open block's header was indented
  bool started_ = false;
  bool blank_before_ = false;
  int field_depth_ = 0;
  int depth_ = 0;  // of the field, plus its open brackets
  Gap gap_ = Gap::None;
};

}  // namespace

std::optional<std::string> format_recipe(const Source& source, Diagnostics& diagnostics) {
  Diagnostics found;
  const Outline outline(source, found);
  diagnostics.add(found);
  return found.has_errors() ? std::nullopt : std::optional(Formatter(source).run(outline));
}

}  // namespace tilewright::editing
