#pragma once
#include <limits>

#include "compiler/colour/colour.hpp"
#include "grammar/json/json.hpp"

namespace tilewright {

/// A place in a JSON document, which may hold nothing. It reads typed values and reports at its own path.
/// Each reader returns nothing, without a report, for an absent or null field, and reports a wrong type.
class Entry {
 public:
  Entry(const json::Value& root, Diagnostics& diagnostics)
      : value_(&root), span_(root.span), diagnostics_(&diagnostics) {}

  [[nodiscard]] Entry operator[](std::string_view key) const;
  [[nodiscard]] Entry at(std::size_t index) const;
  /// The same place, with its problems blamed on a graph node.
  [[nodiscard]] Entry in_node(std::string node) const;

  /// The same place, reporting elsewhere: a document is read once, but each job has its own problems.
  [[nodiscard]] Entry reporting_to(Diagnostics& diagnostics) const;

  [[nodiscard]] const json::Value* value() const { return value_; }
  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] const std::string& key() const { return value_->key; }
  [[nodiscard]] bool is(json::Kind kind) const { return value_ != nullptr && value_->kind == kind; }
  [[nodiscard]] bool is_null() const { return is(json::Kind::Null); }
  [[nodiscard]] bool absent() const { return value_ == nullptr || (is_null() && !is_item_); }

  std::nullopt_t error(std::string message, Code code = Code::BadValue) const;
  void error_at_key(std::string message) const;
  /// Reports `message` if the field is absent, and returns whether it is there.
  bool require(std::string message = "is required") const;
  /// Requires an object, and reports each key that is not among `keys`, separated by spaces.
  bool object_of(std::string_view keys) const;

  [[nodiscard]] std::optional<std::vector<Entry>> items() const;
  [[nodiscard]] std::optional<std::vector<Entry>> members() const;
  [[nodiscard]] std::optional<bool> flag() const;
  [[nodiscard]] std::optional<std::string> text() const;
  [[nodiscard]] std::optional<std::int64_t> integer(
      std::int64_t least = std::numeric_limits<std::int64_t>::min(),
      std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  [[nodiscard]] std::optional<double> wide_number() const;
  /// Rounded once, to a float.
  [[nodiscard]] std::optional<float> number() const;
  [[nodiscard]] std::optional<float> number(float least, float most) const;
  [[nodiscard]] std::optional<float> positive() const;
  [[nodiscard]] std::optional<Rgba8> colour() const;
  /// The index of one of `choices`, separated by spaces. An empty string counts as absent.
  [[nodiscard]] std::optional<int> choice(std::string_view choices) const;
  /// A name in Veduta's formats.
  [[nodiscard]] std::optional<std::string> name() const;

 private:
  bool expect(json::Kind kind, std::string_view wanted) const;
  [[nodiscard]] std::optional<std::vector<Entry>> children(json::Kind kind, std::string_view wanted) const;
  template <class T>
  std::optional<T> parse_number(std::string_view wanted) const;

  const json::Value* value_;
  Span span_;
  Diagnostics* diagnostics_;
  std::string path_, node_, port_;
  bool is_item_ = false;
};

/// The shortest decimal that reads back as the same float, as Veduta prints it.
std::string shortest(float number);
/// Why a text is no name in Veduta's formats, or "".
std::string name_problem(std::string_view name);

/// Checks that a document is an object whose `key` is `header`.
bool check_header(const Entry& root, std::string_view key, std::string_view header);

}  // namespace tilewright
