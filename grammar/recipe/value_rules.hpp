#pragma once
#include <algorithm>
#include <iterator>
#include <optional>
#include <tao/pegtl.hpp>

#include "grammar/recipe/syntax.hpp"

/// The PEGTL grammar of values and expressions.
namespace tilewright::syntax::rules {

using namespace tao::pegtl;

/// What the value rules build: finished subtrees on a stack, and the first error met.
struct ValueState {
  struct Failure {
    Code code;
    const char* at;
    std::string_view message;
  };

  const Source& source;
  std::vector<Expr> stack;
  std::optional<Failure> failure;
  int depth = 0;
  const char* continues_to = nullptr;  ///< Line ends before this lie inside brackets.

  [[nodiscard]] Span span(const char* begin, const char* end) const { return Span::of(source, {begin, end}); }
  bool fail(Code code, const char* at, std::string_view message) {
    if (!failure) failure = Failure{code, at, message};
    return false;
  }
};

/// Base of the rules that run `Rule` through `Derived::around`, which sees the state before and after.
template <class Derived, class Rule>
struct Wrapper {  // NOLINT(bugprone-crtp-constructor-accessibility): rules are never constructed
  using rule_t = Derived;
  using subs_t = type_list<Rule>;

  template <apply_mode A, rewind_mode M, template <class...> class Action, template <class...> class Control,
            class Input, class State>
  static bool match(Input& in, State& state) {
    return Derived::around(in, state, [&] {
      return Control<Rule>::template match<A, rewind_mode::required, Action, Control>(in, state);
    });
  }
};

/// Gathers the subtrees that `Rules` leave into one node. A chain or list of one is just that one.
template <Expr::Kind Kind, class... Rules>
struct Node : Wrapper<Node<Kind, Rules...>, seq<Rules...>> {
  static bool around(auto& in, ValueState& state, auto match) {
    const char* begin = in.current();
    const auto mark = std::ssize(state.stack);
    const bool matched = match();
    const auto first = state.stack.begin() + mark;
    const bool transparent = Kind == Expr::Kind::Chain || Kind == Expr::Kind::List;
    if (matched && transparent && state.stack.end() - first == 1) return true;
    Expr node{Kind, state.span(begin, in.current()), {}};
    if (matched) std::move(first, state.stack.end(), std::back_inserter(node.operands));
    state.stack.erase(first, state.stack.end());
    if (matched) state.stack.push_back(std::move(node));
    return matched;
  }
};

/// Like `must`, but records `Rule::kExpected` instead of throwing, so that the line can recover.
template <class Rule>
struct Expect : Wrapper<Expect<Rule>, Rule> {
  static bool around(auto& in, ValueState& state, auto match) {
    return !state.failure && (match() || state.fail(Code::Syntax, in.current(), Rule::kExpected));
  }
};

/// Bounds recursion, so that no input can overflow the stack here or in a later pass.
template <class Rule>
struct Nested : Wrapper<Nested<Rule>, Rule> {
  static bool around(auto& in, ValueState& state, auto match) {
    if (state.depth > kMaxNesting) {
      return state.fail(Code::Limit, in.current(), "the expression nests more than 256 levels deep");
    }
    ++state.depth;
    const bool matched = match();
    --state.depth;
    return matched;
  }
};

using Kind = Expr::Kind;
struct Newline : sor<string<'\r', '\n'>, one<'\n', '\r'>> {};
struct RestOfLine : star<not_one<'\n', '\r'>> {};
struct Comment : seq<two<'/'>, RestOfLine> {};
struct InsideBrackets : Wrapper<InsideBrackets, seq<opt<Comment>, Newline>> {
  static bool around(auto& in, ValueState& state, auto match) {
    return in.current() < state.continues_to && match();
  }
};
struct Gap : star<sor<blank, InsideBrackets>> {};
struct AtLineEnd : at<Gap, sor<two<'/'>, Newline, eof>> {};

struct Digits : plus<digit> {};
struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, Digits> {};
struct Mantissa : sor<seq<Digits, opt<one<'.'>, star<digit>>>, seq<one<'.'>, Digits>> {};
struct Number : Node<Kind::Number, Mantissa, opt<Exponent>> {};

struct Plain : not_one<'"', '\n', '\r'> {};
struct Escape : seq<one<'\\'>, one<'"', '\\'>> {};
// A backslash escapes only where the string still closes, so "\" is one backslash.
struct StringRest : sor<seq<star<sor<Escape, Plain>>, one<'"'>>, seq<star<Plain>, one<'"'>>> {
  static constexpr std::string_view kExpected = "this string has no closing '\"'";
};
struct String : Node<Kind::String, one<'"'>, Expect<StringRest>> {};
struct Hex : Node<Kind::Hex, one<'#'>, star<alnum>> {};
struct Name : Node<Kind::Name, identifier> {
  static constexpr std::string_view kExpected = "expected a name";
};
struct Setting : Node<Kind::Setting, one<'$'>, Expect<Name>> {};
struct Member : Node<Kind::Member, Name, one<'.'>, Expect<Name>> {};

struct Expression;
struct Operand;
struct Close : seq<Gap, one<')'>> {
  static constexpr std::string_view kExpected = "expected ')'";
};
struct Comma : seq<Gap, one<','>, Gap> {};
struct Arguments : sor<at<one<')'>>, list<Expression, Comma>> {};
struct Call : Node<Kind::Call, Name, Gap, one<'('>, Gap, Arguments, Expect<Close>> {};
struct Brackets : seq<one<'('>, Gap, Expression, Expect<Close>> {};
struct Signed : Node<Kind::Signed, one<'+', '-'>, Gap, Expect<Operand>> {};
struct Operand : Nested<sor<Number, String, Hex, Setting, Brackets, Signed, Call, Member, Name>> {
  static constexpr std::string_view kExpected = "expected a value";
};

template <class Term, class Symbol>
struct Chain : Node<Kind::Chain, Term, star<Gap, Node<Kind::Operator, Symbol>, Gap, Term>> {};
struct Product : Chain<Expect<Operand>, sor<one<'*'>, seq<one<'/'>, not_at<one<'/'>>>>> {};
struct Sum : Chain<Product, one<'+', '-'>> {};
struct Expression : Chain<Sum, sor<seq<one<'<', '>'>, opt<one<'='>>>, seq<one<'=', '!'>, one<'='>>>> {};

struct ValueEnd : AtLineEnd {
  static constexpr std::string_view kExpected = "expected an operator or the end of the line";
};
struct Value : Node<Kind::List, list<Expression, Comma>, Expect<ValueEnd>> {};

struct WordCharacter : seq<not_at<two<'/'>>, sor<identifier_other, one<'-', '/', '.', '\\'>,
                                                 utf8::range<0xC0, 0x1FFF>, utf8::range<0x3040, 0xFDFF>>> {};
struct Word : Node<Kind::Word, plus<WordCharacter>, AtLineEnd> {};

/// Where the brackets that are open at the end of the first line of `text` close, or its start if they do not
/// before the next field. An unclosed bracket is then reported on its own line, and swallows no other. A list
/// of calls, such as points, also goes on after a line that ends in a comma.
inline const char* end_of_continuation(std::string_view text) {
  using NextField = seq<star<blank>, identifier, star<blank>, one<'='>, not_at<one<'='>>>;
  memory_input<tracking_mode::lazy> in(text.data(), text.size(), "");
  const char* closed = text.data();
  bool after_comma = false;
  for (int open = 0; !in.empty();) {
    if (parse<sor<Comment, seq<one<'"'>, StringRest>>>(in)) continue;
    if (parse<Newline>(in)) {
      if ((open <= 0 && !after_comma) || parse<at<NextField>>(in)) break;
      continue;
    }
    if (!parse<at<blank>>(in)) after_comma = in.peek_char() == ',';
    open += in.peek_char() == '(' ? 1 : 0;
    if (in.peek_char() == ')' && --open == 0) closed = in.current();
    in.bump();
  }
  return closed;
}

/// The right-hand side of a field, up to any comment. It always matches, and leaves one subtree.
struct FieldValue {
  using rule_t = FieldValue;
  using subs_t = type_list<Value, Word, RestOfLine>;

  template <apply_mode A, rewind_mode M, template <class...> class Action, template <class...> class Control,
            class Input, class State>
  static bool match(Input& in, State& state) {
    const char* begin = in.current();
    const auto attempt = [&]<class Rule>() {
      return Control<Rule>::template match<A, rewind_mode::required, Action, Control>(in, state);
    };
    state.stack.clear();
    state.failure.reset();
    state.continues_to = end_of_continuation({begin, in.end()});
    if (attempt.template operator()<Value>()) return true;
    if (attempt.template operator()<Word>()) {
      state.failure.reset();
    } else {
      in.bump(state.continues_to - begin);
      attempt.template operator()<RestOfLine>();
      state.stack.push_back({Kind::Invalid, state.span(begin, in.current()), {}});
    }
    return true;
  }
};

}  // namespace tilewright::syntax::rules
