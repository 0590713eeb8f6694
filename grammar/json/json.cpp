#include "grammar/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/json.hpp>
#include <tao/pegtl/contrib/unescape.hpp>

namespace tilewright::json {
namespace {

namespace peg = tao::pegtl;

struct State {
  const Source& source;
  Diagnostics& diagnostics;
  std::vector<Value> open{1};  // the first holds the root
  std::vector<std::set<std::string>> keys{1};
  std::string text;
  std::string key;
  Span key_span;
  const char* farthest = source.text().data();

  [[nodiscard]] Span span(const auto& in) const { return Span::of(source, in.string_view()); }
  Value make(Kind kind, Span where) {
    return {.kind = kind, .span = where, .key = std::exchange(key, {}), .key_span = key_span};
  }

  void add(Value value) {
    if (open.back().kind == Kind::Object && !keys.back().insert(value.key).second) {
      if (!diagnostics.full())
        diagnostics.add(
            problem_at(Code::Duplicate, value.key_span, "", "duplicate key " + json::quoted(value.key)));
    } else {
      open.back().items.push_back(std::move(value));
    }
  }
};

struct TooDeep : std::exception {
  Span where;
  explicit TooDeep(Span span) : where(span) {}
};

template <class Rule>
struct Build : peg::nothing<Rule> {};

template <Kind kKind>
struct Leaf {
  static void apply(const auto& in, State& state) {
    Value value = state.make(kKind, state.span(in));
    value.text = std::exchange(state.text, {});
    state.add(std::move(value));
  }
};
template <Kind kKind>
struct Open {
  static void apply(const auto& in, State& state) {
    if (state.open.size() > kMaxNesting) throw TooDeep(state.span(in));
    state.open.push_back(state.make(kKind, state.span(in)));
    state.keys.emplace_back();
  }
};
struct Close {
  static void apply(const auto& in, State& state) {
    Value value = std::move(state.open.back());
    value.span.end = state.span(in).end;
    state.open.pop_back();
    state.keys.pop_back();
    state.add(std::move(value));
  }
};
template <class Unescape>
struct Append {
  static void apply(const auto& in, State& state) { Unescape::apply(in, state.text); }
};
struct Key {
  static void apply(const auto& in, State& state) {
    state.key = std::exchange(state.text, {});
    state.key_span = state.span(in);
  }
};

// clang-format off
template <> struct Build<peg::json::null> : Leaf<Kind::Null> {};
template <> struct Build<peg::json::true_> : Leaf<Kind::Bool> {};
template <> struct Build<peg::json::false_> : Leaf<Kind::Bool> {};
template <> struct Build<peg::json::number> : Leaf<Kind::Number> {};
template <> struct Build<peg::json::string> : Leaf<Kind::String> {};
template <> struct Build<peg::json::begin_array> : Open<Kind::Array> {};
template <> struct Build<peg::json::begin_object> : Open<Kind::Object> {};
template <> struct Build<peg::json::end_array> : Close {};
template <> struct Build<peg::json::end_object> : Close {};
template <> struct Build<peg::json::key> : Key {};
template <> struct Build<peg::json::unescaped> : Append<peg::unescape::append_all> {};
template <> struct Build<peg::json::unicode> : Append<peg::unescape::unescape_j> {};
template <> struct Build<peg::json::escaped_char>
    : Append<peg::unescape::unescape_c<peg::json::escaped_char, '"', '\\', '/', '\b', '\f', '\n', '\r', '\t'>> {};
// clang-format on

/// JSON needs no backtracking, so the farthest byte that any rule tried is the offending one.
template <class Rule>
struct Track : peg::normal<Rule> {
  static void start(const auto& in, State& state) { state.farthest = std::max(state.farthest, in.current()); }
};

std::string describe_failure(std::string_view rest) {
  if (rest.empty()) return "unexpected end of JSON input";
  if (rest.starts_with('/')) return "invalid JSON: comments are not allowed";
  if (rest.starts_with(']') || rest.starts_with('}'))
    return fmt::format("invalid JSON: unexpected '{}'; is there a trailing comma?", rest[0]);
  return "invalid JSON: unexpected " +
         json::quoted(rest.substr(
             0, std::min<std::size_t>(12, std::max<std::size_t>(1, rest.find_first_of(" \r\n")))));
}

}  // namespace

Diagnostic problem_at(Code code, Span span, std::string path, std::string message) {
  Diagnostic diagnostic = diagnostic_at(code, span, std::move(message));
  diagnostic.column =
      static_cast<int>(span.begin - Span::of(*span.source, span.source->line(diagnostic.line)).begin) + 1;
  diagnostic.one_line = true;
  diagnostic.path = std::move(path);
  return diagnostic;
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    const bool control = static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
    result += c == '\n'   ? "\\n"
              : c == '\t' ? "\\t"
              : control   ? fmt::format("\\x{:02x}", c)
                          : std::string(1, c);
  }
  return result + '"';
}

std::optional<Value> parse(const Source& source, Diagnostics& diagnostics) {
  if (!check_encoding(source, diagnostics)) return std::nullopt;
  const std::string_view text = source.text();
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) return Value{.span = {&source}};
  State state{source, diagnostics};
  const auto fail = [&](const char* at, std::string message) {
    diagnostics.add(problem_at(Code::Syntax, Span::of(source, {at, at}), "", std::move(message)));
    return std::nullopt;
  };
  peg::memory_input<peg::tracking_mode::lazy> input(text.data(), text.size(), "");
  try {
    if (!peg::parse<peg::json::text, Build, Track>(input, state))
      return fail(state.farthest, describe_failure({state.farthest, text.end()}));
  } catch (const TooDeep& error) {
    diagnostics.add(problem_at(Code::Limit, error.where, "", "values nest more than 256 levels deep"));
    return std::nullopt;
  } catch (const peg::parse_error&) {
    return fail(state.farthest, "invalid JSON: the \\u escape before this is half of a surrogate pair");
  }
  if (!input.empty()) return fail(input.current(), "unexpected data after the JSON value");
  return std::move(state.open[0].items[0]);
}

}  // namespace tilewright::json
