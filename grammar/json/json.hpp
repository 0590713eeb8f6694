#pragma once
#include <optional>

#include "grammar/diagnostic.hpp"

/// Strict JSON (RFC 8259) that remembers where each value stood.
namespace tilewright::json {

enum class Kind : std::uint8_t { Null, Bool, Number, String, Array, Object };

struct Value {
  Kind kind = Kind::Null;
  Span span;         ///< A number is read from its text, so that each field rounds it once in its own way.
  std::string text;  ///< A string's contents.
  std::vector<Value> items;  ///< An array's, or an object's members.
  std::string key;           ///< Of a member.
  Span key_span;
};

/// Nothing after a syntax error. A repeated key is reported and left out.
std::optional<Value> parse(const Source& source, Diagnostics& diagnostics);

/// A diagnostic in the JSON formats' one-line form, whose columns count bytes.
Diagnostic problem_at(Code code, Span span, std::string path, std::string message);

/// In double quotes, with control characters escaped.
std::string quoted(std::string_view text);

}  // namespace tilewright::json
