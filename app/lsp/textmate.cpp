#include "app/lsp/textmate.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "compiler/colour/colour.hpp"
#include "compiler/schema/functions.hpp"
#include "compiler/schema/schema.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {
namespace {

using OrderedJson = nlohmann::ordered_json;
using Words = std::set<std::string_view>;

struct Vocabulary {
  Words blocks, keys, alias_keys, constants{"true", "false", "Global", "Id"},
      functions{"I2", "I3", "F2", "F3"}, coordinates{"Host"};
  std::set<const schema::BlockSpec*> seen;

  void add(const schema::BlockSpec& block) {
    if (!seen.insert(&block).second) return;
    blocks.insert(block.word());
    for (const schema::FieldSpec& field : block.fields) {
      keys.insert({field.name, field.synonym.empty() ? field.name : field.synonym});
      if (field.type == schema::FieldType::Alias || field.type == schema::FieldType::Path)
        alias_keys.insert(field.name);
      for (const std::string_view choice : schema::words(field.choices)) {
        if (!choice.starts_with("Host."))
          std::ranges::copy(split(choice, '='), std::inserter(constants, constants.end()));
      }
    }
    for (const schema::ChildSpec& group : block.children) {
      for (const schema::BlockSpec* child : group.kinds) add(*child);
    }
  }
};

std::string any_of(const Words& words) { return fmt::format(R"(\b((?i:{}))\b)", fmt::join(words, "|")); }

/// `scopes` name the pattern's groups in order.
OrderedJson rule(const std::string& pattern, std::initializer_list<std::string_view> scopes) {
  OrderedJson result{{"match", pattern}};
  for (int group = 0; const std::string_view scope : scopes)
    result["captures"][std::to_string(++group)]["name"] = fmt::format("{}.recipe", scope);
  return result;
}

}  // namespace

std::string textmate_grammar() {
  Vocabulary words;
  for (const schema::BlockSpec* root : schema::roots()) words.add(*root);
  for (const NamedColour& colour : named_colours()) words.constants.insert(colour.name);
  for (const auto& list : {schema::functions(), schema::colour_functions()}) {
    for (const schema::FunctionSpec& function : list)
      (function.parameters.empty() ? words.coordinates : words.functions).insert(function.name);
  }
  constexpr std::string_view kKey = "support.type.property-name";
  const OrderedJson patterns{
      rule(R"(^\s*(\|)(.*)$)", {"keyword.operator", "string.unquoted.row"}),
      rule(R"((//.*)$)", {"comment.line.double-slash"}),
      rule(R"(^\s*)" + any_of(words.blocks) + R"((?:[ \t]+([\w-]+))?[ \t]*(?=//|$))",
           {"storage.type", "entity.name.type"}),
      rule(R"(^\s*)" + any_of(words.alias_keys) + R"(\s*(=)\s*([\w.-]+(?:/[\w.-]+)+))",
           {kKey, "keyword.operator", "string.unquoted.path"}),
      rule(R"(^\s*)" + any_of(words.keys) + R"((?=\s*=(?!=)))", {kKey}),
      rule(R"(("(?:\\["\\]|[^"])*"))", {"string.quoted.double"}),
      rule(R"((#\h+)\b)", {"constant.other.color"}),
      rule(R"((\$\w+))", {"variable.parameter"}),
      rule(R"((?<![\w.])((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?))", {"constant.numeric"}),
      rule(R"(\.([A-Za-z_]\w*))", {"variable.other.property"}),
      rule(any_of(words.functions) + R"((?=\s*\())", {"support.function"}),
      rule(any_of(words.coordinates), {"variable.language"}),
      rule(any_of(words.constants) + R"((?!\s*[.=]))", {"constant.language"}),
      rule(R"(([A-Za-z_]\w*))", {"variable.other"}),
      rule(R"(([-+*/<>=!]))", {"keyword.operator"})};
  return OrderedJson{{"name", "tilewright recipe"},
                     {"scopeName", "source.recipe"},
                     {"fileTypes", {"recipe"}},
                     {"patterns", patterns}}
             .dump(2) +
         "\n";
}

}  // namespace tilewright::app
