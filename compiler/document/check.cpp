#include "compiler/document/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/document/functions.hpp"
#include "compiler/document/read_field.hpp"
#include "compiler/document/read_parameter.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using schema::BlockSpec;
using schema::ChildSpec;
using schema::Count;
using schema::FieldSpec;
using schema::Namespace;

std::vector<std::string_view> kinds_of(const ChildSpec& group) {
  std::vector<std::string_view> kinds;
  kinds.reserve(group.kinds.size());
  for (const BlockSpec* spec : group.kinds) kinds.push_back(spec->word());
  return kinds;
}

bool is_built_in_call(std::string_view name) {
  const schema::FunctionSpec* function = schema::function_named(name);
  return (function != nullptr && !function->parameters.empty()) || schema::match_choice("I2 I3 F2", name) ||
         schema::colour_function_named(name) != nullptr;
}

/// Declares every block first and reads fields second, so that the order of declarations does not matter.
class Checker {
 public:
  Checker(Block& root, Diagnostics& diagnostics) : root_(root), diagnostics_(diagnostics) {}

  void run(const syntax::Block& syntax, std::span<const Parameter> values) {
    declare(root_, syntax, nullptr, false);
    for (const syntax::Block& block : syntax.inherited) declare_inherited(block);
    read_what_calls_need(syntax);
    for (const Pending& pending : pending_) {
      if (!pending.block->is(BlockKind::Parameter)) continue;
      read_fields(pending);
      const Parameter* value = find_parameter(values, pending.block->name);
      pending.block->parameters = {root_.parameters.emplace_back(
          value != nullptr ? *value : read_parameter(*pending.block, diagnostics_))};
      if (root_.parameters.size() == kMostParameters + 1)
        diagnostics_.report(Code::Limit, pending.block->span, "a recipe has at most 1,024 parameters");
    }
    for (const Pending& pending : pending_) {
      if (!pending.block->is(BlockKind::Parameter) && !pending.block->is(BlockKind::Function))
        read_fields(pending);
    }
    for (const Block* function : root_.all(BlockKind::Function)) check_function(*function, scope());
    check_used_functions(root_, diagnostics_);
    for (const auto& [slot, material] : inner_roots_) {
      root_.children[slot] = check_root(*material, diagnostics_, {}, &root_, root_.libraries);
      declare_name(*root_.children[slot], material->name);
    }
  }

 private:
  struct Pending {
    Block* block;
    const syntax::Block* syntax;
    const ChildSpec* group;
    bool is_placed;
  };

  [[nodiscard]] Scope scope() const { return {root_, diagnostics_, &root_.uses}; }

  /// It is no child of the root and has no name there, so only `Base.Name` reaches it.
  void declare_inherited(const syntax::Block& syntax) {
    auto block = std::make_unique<Block>(Block{.spec = root_.spec->child(syntax.kind.text())});
    Names names = std::exchange(root_.names, {});
    declare(*block, syntax, nullptr, false);
    root_.names = std::move(names);
    root_.inherited.emplace(std::pair(syntax.alias.source, lower_case(syntax.alias.text())),
                            std::move(block));
  }

  /// The root's `use`, and the inputs of its Functions. Their bodies are read where they are called.
  void read_what_calls_need(const syntax::Block& root) {
    for (const syntax::Field& line : root.fields) {
      const FieldSpec* spec = root_.spec->field(line.key.text());
      if (spec == nullptr || spec->name != key::kUse.name || root_.mentions(key::kUse)) continue;
      root_.fields.push_back(read_field(*spec, line.value, scope()));
      root_.fields.back().key = line.key;
      early_ = &line;
    }
    for (const Pending& pending : pending_) {
      if (pending.block->is(BlockKind::Function)) read_fields(pending);
    }
  }

  Field read_function_field(Block& function, const FieldSpec& spec, const syntax::Expr& value) {
    if (spec.name == key::function::kSource.name) {
      function.source = &value;
      return {.spec = &spec, .span = value.span};
    }
    Field inputs = read_field(spec, value, scope());
    std::set<std::string> seen;
    for (const std::string& name : inputs.words) {
      if (is_identifier(name) && seen.insert(lower_case(name)).second) continue;
      scope().expected(value, "names that differ, separated by commas");
      inputs.given = false;
      break;
    }
    return inputs;
  }

  void declare(Block& block, const syntax::Block& syntax, const ChildSpec* group, bool is_placed) {
    block.name = syntax.name.text();
    block.span = {syntax.kind.source, syntax.kind.begin, syntax.name.end};
    block.damaged = syntax.damaged;
    block.rows = syntax.rows;
    pending_.push_back({&block, &syntax, group, is_placed});
    declare_name(block, syntax.name);
    if (!block.spec->takes_rows && !syntax.rows.empty()) {
      diagnostics_.report(Code::Syntax, syntax.rows[0], "rows that start with '|' belong in a Grid");
    }
    std::vector<int> counts(block.spec->children.size());
    for (const syntax::Block& child : syntax.blocks) add_child(block, child, counts);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const ChildSpec& wanted = block.spec->children[i];
      if (counts[i] > 0 || block.damaged ||
          (wanted.count != Count::ExactlyOne && wanted.count != Count::AtLeastOne))
        continue;
      diagnostics_.report(Code::Missing, block.span,
                          fmt::format("{} needs a block inside it: {}", block.spec->word(),
                                      fmt::join(kinds_of(wanted), " or ")));
    }
  }

  void declare_name(const Block& block, Span name) {
    const Namespace space = block.spec->names;
    const schema::FunctionSpec* built_in = schema::function_named(block.name);
    if (space == Namespace::None) {
      if (!block.name.empty())
        diagnostics_.report(Code::BadValue, name, fmt::format("{} takes no name", block.spec->word()));
    } else if (block.name.empty()) {
      if (!block.spec->may_be_nameless)
        diagnostics_.report(Code::Missing, block.span,
                            fmt::format("{} needs a name after it", block.spec->word()));
    } else if (const std::string_view problem = declared_name_problem(space, block.name); !problem.empty()) {
      diagnostics_.report(Code::Syntax, name, std::string(problem));
    } else if (space == Namespace::Field && built_in != nullptr &&
               schema::match_choice("U V Radius Angle", block.name)) {
      diagnostics_.report(
          Code::Duplicate, name,
          fmt::format("'{}' clashes with the built-in coordinate {}", block.name, built_in->name));
    } else if (space == Namespace::Function && is_built_in_call(block.name)) {
      diagnostics_.report(Code::Duplicate, name,
                          fmt::format("'{}' is the name of a built-in function", block.name));
    } else if (space == Namespace::Local) {
      return;  // The rules of its Map compare it with those beside it.
    } else if (const auto [entry, added] = root_.names.try_emplace({space, lower_case(block.name)}, &block);
               !added) {
      const Span first = entry->second->span;
      diagnostics_.report(
          Code::Duplicate, name,
          fmt::format("'{}' is already declared on line {}", block.name, first.source->line_of(first.begin)));
    }
  }

  void add_child(Block& parent, const syntax::Block& syntax, std::vector<int>& counts) {
    const BlockSpec* spec = parent.spec->child(syntax.kind.text());
    if (spec == nullptr) {
      refuse_child(parent, syntax);
      return;
    }
    const auto& groups = parent.spec->children;
    const auto group = std::ranges::find_if(
        groups, [spec](const ChildSpec& g) { return std::ranges::count(g.kinds, spec) != 0; });
    if (++counts[group - groups.begin()] > 1 &&
        (group->count == Count::AtMostOne || group->count == Count::ExactlyOne)) {
      diagnostics_.report(
          Code::Duplicate, syntax.kind,
          fmt::format("{} holds only one {}", parent.spec->word(), fmt::join(kinds_of(*group), " or ")));
      return;
    }
    parent.children.push_back(std::make_unique<Block>(Block{.spec = spec}));
    if (spec->names == Namespace::Asset) {
      inner_roots_.emplace_back(parent.children.size() - 1, &syntax);
    } else {
      declare(*parent.children.back(), syntax, &*group, spec->is_placed || parent.spec->is_placed);
    }
  }

  void refuse_child(Block& parent, const syntax::Block& syntax) {
    parent.damaged = true;
    // Uses of the refused block's name would only repeat this error.
    root_.names.try_emplace({Namespace::None, lower_case(syntax.name.text())}, &root_);
    if (diagnostics_.full()) return;
    const std::string_view kind = syntax.kind.text();
    std::vector<std::string_view> kinds;
    for (const ChildSpec& group : parent.spec->children)
      std::ranges::copy(kinds_of(group), std::back_inserter(kinds));
    if (parent.is(BlockKind::Material) && same_word(kind, "Height")) {
      diagnostics_.report(Code::BadValue, syntax.kind,
                          "a Material has no Height, since it never sees the tile's shape; use Value");
    } else if (const FieldSpec* field = parent.spec->field(kind); field != nullptr && syntax.fields.empty()) {
      diagnostics_.report(Code::Syntax, syntax.kind, fmt::format("expected '=' after '{}'", field->name));
    } else {
      diagnostics_.report(
          Code::Unknown, syntax.kind,
          fmt::format("{} holds no block '{}'{}", parent.spec->word(), kind, did_you_mean(kind, kinds)));
    }
  }

  void refuse_field(const Pending& pending, Span key) {
    const BlockSpec& spec = *pending.block->spec;
    const auto has_key = [key](const BlockSpec* sibling) { return sibling->field(key.text()) != nullptr; };
    if (pending.group != nullptr && pending.group->shares_keys &&
        std::ranges::any_of(pending.group->kinds, has_key)) {
      diagnostics_.report(
          Code::IgnoredField, key,
          fmt::format("'{}' belongs to another generator; {} ignores it", key.text(), spec.word()));
    } else if (!diagnostics_.full()) {
      std::vector<std::string_view> keys;
      keys.reserve(spec.fields.size());
      for (const FieldSpec& field : spec.fields) keys.push_back(field.name);
      diagnostics_.report(
          Code::Unknown, key,
          fmt::format("{} has no field '{}'{}", spec.word(), key.text(), did_you_mean(key.text(), keys)));
    }
  }

  void read_setting_line(Block& block, const syntax::Field& line, bool is_placed) {
    std::vector<Term> formula;
    const auto same_key = [&](const Override& other) { return same_word(other.name, line.key.text()); };
    if (block.settings.size() == kMostParameters) {
      diagnostics_.report(Code::Limit, line.key, "a Set has at most 1,024 lines");
    } else if (std::ranges::any_of(block.settings, same_key)) {
      diagnostics_.report(Code::Duplicate, line.key, fmt::format("'{}' is given twice", line.key.text()));
    } else if (is_placed && take_formula(line.value, {root_, diagnostics_, &root_.uses, &formula})) {
      block.formulas[block.settings.size()] = std::move(formula[0]);
      block.settings.push_back({std::string(line.key.text()), "", line.key, line.value.span});
    } else if (const std::optional<std::string> text = read_setting(line.value, scope())) {
      block.settings.push_back({std::string(line.key.text()), *text, line.key, line.value.span});
    }
  }

  void read_property_line(Block& block, const syntax::Field& line) {
    std::vector<Term> formula;
    const auto same_key = [&](const Property& other) { return other.name == line.key.text(); };
    if (block.properties.size() == kMostParameters) {
      diagnostics_.report(Code::Limit, line.key, "a Properties block has at most 1,024 lines");
    } else if (std::ranges::any_of(block.properties, same_key)) {
      diagnostics_.report(Code::Duplicate, line.key, fmt::format("'{}' is given twice", line.key.text()));
    } else if (std::optional<Property> property =
                   read_property(line, {root_, diagnostics_, &root_.uses, &formula})) {
      if (!formula.empty()) block.formulas[block.properties.size()] = std::move(formula[0]);
      block.properties.push_back(std::move(*property));
    }
  }

  void read_fields(const Pending& pending) {
    Block& block = *pending.block;
    for (const syntax::Field& line : pending.syntax->fields) {
      if (&line == early_) continue;
      const FieldSpec* spec = block.spec->field(line.key.text());
      const auto earlier = std::ranges::find(block.fields, spec, &Field::spec);
      if (block.is(BlockKind::Properties)) {
        read_property_line(block, line);
      } else if (block.spec->takes_any_key) {
        read_setting_line(block, line, pending.is_placed);
      } else if (spec == nullptr) {
        refuse_field(pending, line.key);
      } else if (earlier == block.fields.end()) {
        block.fields.push_back(block.is(BlockKind::Function)
                                   ? read_function_field(block, *spec, line.value)
                                   : read_field(*spec, line.value, scope(), pending.is_placed));
        block.fields.back().key = line.key;
      } else if (same_word(earlier->key.text(), line.key.text())) {
        diagnostics_.report(Code::Duplicate, line.key, fmt::format("'{}' is given twice", line.key.text()));
      } else {
        diagnostics_.report(
            Code::Conflict, line.key,
            fmt::format("'{}' and '{}' are one field; give only one", spec->name, spec->synonym));
      }
    }
    check_presence(block);
  }

  /// Reports, at the later of the two, a field that is written together with one of `rivals`.
  bool conflicts(const Block& block, const Field& field, std::string_view rivals) {
    const auto rival = std::ranges::find_if(block.fields, [&](const Field& other) {
      return &other != &field && schema::match_choice(rivals, other.spec->name);
    });
    if (rival == block.fields.end()) return false;
    const auto [first, second] = std::minmax({&field, &*rival});
    diagnostics_.report(Code::Conflict, second->key,
                        fmt::format("'{}' cannot be used with '{}'", second->key.text(), first->key.text()));
    return true;
  }

  void check_presence(const Block& block) {
    const BlockSpec& spec = *block.spec;
    bool chosen = spec.one_of.empty();
    for (const Field& field : block.fields) {
      const bool alternative = schema::match_choice(spec.one_of, field.spec->name).has_value();
      chosen = chosen || alternative;
      if (conflicts(block, field, alternative ? spec.one_of : field.spec->excludes)) continue;
      if (!field.spec->needs.empty() && !block.mentions(*spec.field(field.spec->needs)) && !block.damaged) {
        diagnostics_.report(Code::Missing, field.key,
                            fmt::format("'{}' needs '{}'", field.spec->name, field.spec->needs));
      }
    }
    if (block.damaged) return;
    if (!chosen) {
      diagnostics_.report(
          Code::Missing, block.span,
          fmt::format("{} needs one of '{}'", spec.word(), fmt::join(schema::words(spec.one_of), "', '")));
    }
    for (const FieldSpec& field : spec.fields) {
      if (field.fallback != schema::kRequired || block.mentions(field)) continue;
      diagnostics_.report(Code::Missing, block.span, fmt::format("{} needs '{}'", spec.word(), field.name));
    }
  }

  Block& root_;
  Diagnostics& diagnostics_;
  std::vector<Pending> pending_;
  const syntax::Field* early_ = nullptr;  // the line that has been read already
  std::vector<std::pair<std::size_t, const syntax::Block*>> inner_roots_;
};

}  // namespace

std::string_view declared_name_problem(Namespace space, std::string_view name) {
  const bool is_valid = space == Namespace::Asset
                            ? is_plain_alias(name) && name.find('/') == std::string_view::npos
                            : is_identifier(name);
  return is_valid ? "" : "a name is letters, digits and '_', and does not start with a digit";
}

std::unique_ptr<Block> check_root(const syntax::Block& root, Diagnostics& diagnostics,
                                  std::span<const Parameter> values, const Block* outer,
                                  const Libraries* libraries) {
  auto block = std::make_unique<Block>(Block{.spec = root_spec(root.kind.text()),
                                             .syntax = &root,
                                             .outer = outer,
                                             .libraries = libraries,
                                             .bodies = std::make_shared<FunctionBodies>()});
  const auto is_function = [](const syntax::Block& child) {
    return same_word(child.kind.text(), "Function");
  };
  if (std::ranges::count_if(root.blocks, is_function) > std::ptrdiff_t{kMostFunctions}) {
    diagnostics.report(Code::Limit, root.kind, "the recipe has more than 20,000 Functions");
    Checker(*block, diagnostics).run({.kind = root.kind, .name = root.name, .damaged = true}, values);
  } else {
    Checker(*block, diagnostics).run(root, values);
  }
  check_rules(*block, diagnostics);
  return block;
}

}  // namespace tilewright
