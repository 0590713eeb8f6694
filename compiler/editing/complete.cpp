#include "compiler/editing/complete.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "compiler/document/functions.hpp"
#include "compiler/document/scope.hpp"
#include "compiler/editing/describe.hpp"
#include "compiler/editing/links.hpp"
#include "compiler/editing/measures.hpp"
#include "compiler/editing/outline.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {
namespace {

using schema::FieldType;
using schema::Namespace;
using schema::Referent;
using Kind = Suggestion::Kind;

/// What a path has besides letters, digits and `_`.
constexpr std::string_view kInPaths = "-/.";

bool is_in_word(char byte, std::string_view others) {
  const bool is_ascii = static_cast<unsigned char>(byte) < 0x80;
  return !is_ascii || is_identifier(std::string{'_', byte}) || others.find(byte) != others.npos;
}

/// The end of `text` that is letters, digits, `_` and any of `others`.
std::string_view last_word(std::string_view text, std::string_view others = "") {
  std::size_t start = text.size();
  while (start > 0 && is_in_word(text[start - 1], others)) --start;
  return text.substr(start);
}

/// The same at its start, short of any comment.
std::string_view first_word(std::string_view text, std::string_view others = "") {
  std::size_t end = 0;
  while (end < text.size() && is_in_word(text[end], others) && !text.substr(end).starts_with("//")) ++end;
  return text.substr(0, end);
}

/// Whether `rest`, the line after a word, already has what `suffix` would add. A blank stands for a name.
bool begins_with_suffix(std::string_view rest, std::string_view suffix) {
  const std::string_view next = trim(rest);
  return suffix == " " ? !first_word(next).empty() : next.starts_with(trim(suffix));
}

bool ends_in_comment(std::string_view line) {
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (quoted && line[i] == '\\') ++i;
    if (!quoted && line.substr(i).starts_with("//")) return true;
  }
  return false;
}

bool leaves_bracket_open(const Statement& line) {
  const std::string_view text = line.field->value.text();
  return line.field->value.kind == syntax::Expr::Kind::Invalid &&
         std::ranges::count(text, '(') > std::ranges::count(text, ')');
}

bool names_assets(const schema::FieldSpec& spec) {
  return spec.type == FieldType::Alias || spec.referent == Referent::Map;
}

class Completer {
 public:
  Completer(Project& project, const Document& recipe, std::uint32_t offset)
      : project_(project), recipe_(recipe), outline_(recipe.source, ignored_), offset_(offset) {
    const Source& source = recipe.source;
    const std::string_view line = source.line(source.line_of(offset));
    offset_ = std::min(offset, Span::of(source, line).end);  // A cursor may lie between a CR and its LF.
    line_ = line.substr(0, offset_ - Span::of(source, line).begin);
    rest_ = line.substr(line_.size());
    replace("");
  }

  Completion run() && {
    const Statement* last = outline_.before(offset_);
    if (ends_in_comment(line_)) return std::move(result_);
    if (last != nullptr && last->field != nullptr && offset_ > last->start.end &&
        (offset_ <= last->end || source().line_of(offset_) == source().line_of(last->end) ||
         leaves_bracket_open(*last))) {
      if (Span{&source(), last->start.end, offset_}.text().find('=') != std::string_view::npos)
        offer_values(*last);
    } else if (trim(line_).size() == result_.typed.text().size() && result_.typed.begin == start_of_text()) {
      offer_statements();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Source& source() const { return recipe_.source; }
  [[nodiscard]] std::uint32_t start_of_text() const {
    return Span::of(source(), line_).begin + std::min(line_.find_first_not_of(" \t"), line_.size());
  }
  /// Suggestions from now on replace the word at the cursor, which may have any of `others` in it.
  void replace(std::string_view others) {
    result_.typed = Span::of(source(), last_word(line_, others));
    tail_ = first_word(rest_, others);
  }

  void offer(Kind kind, std::string_view label, std::string_view detail = "", std::string_view doc = "",
             std::string_view suffix = "") {
    // A folder leaves the rest of the path alone.
    const std::size_t slash = kind == Kind::Folder ? tail_.find('/') : tail_.npos;
    const std::size_t after = slash == tail_.npos ? tail_.size() : slash + 1;
    if (begins_with_suffix(rest_.substr(after), suffix)) suffix = "";
    const Span replaced{&source(), result_.typed.begin, offset_ + static_cast<std::uint32_t>(after)};
    result_.suggestions.push_back(
        {kind, std::string(label), std::string(detail), std::string(doc), std::string(suffix), replaced});
  }

  /// The asset that a statement lies in, and the Tile or Material whose names it sees.
  void enter(const Statement& statement) {
    const Statement* inner = nullptr;
    const Statement* top = &statement;
    for (; top->parent >= 0; top = outline_.parent_of(*top)) {
      if (top->kind == Statement::Kind::Header && top->spec == &schema::material()) inner = top;
    }
    const auto is_at = [this](const Block& block, const Statement* header) {
      return header != nullptr && block.span.source == &source() && block.span.begin == header->start.begin;
    };
    if (recipe_.library) root_ = recipe_.library.get();
    for (const Asset& asset : recipe_.assets) {
      if (!is_at(*asset.root(), top)) continue;
      asset_ = &asset;
      root_ = asset.root();
      for (const Block* material : asset.root()->all(BlockKind::Material)) {
        if (is_at(*material, inner)) root_ = material;
      }
    }
  }

  void offer_block(const schema::BlockSpec& spec) {
    offer(Kind::Block, spec.word(), "block", spec.doc,
          spec.names == Namespace::None || spec.may_be_nameless ? "" : " ");
  }

  void offer_children(const schema::BlockSpec& spec) {
    for (const schema::ChildSpec& group : spec.children) {
      for (const schema::BlockSpec* child : group.kinds) offer_block(*child);
    }
  }

  void offer_statements() {
    const std::uint32_t line_start = Span::of(source(), line_).begin;
    const std::size_t width = result_.typed.begin - line_start;
    const Statement* holder = line_start > 0 ? outline_.before(line_start - 1) : nullptr;
    while (holder != nullptr &&
           (holder->kind != Statement::Kind::Header || indentation_at(holder->start).size() >= width))
      holder = outline_.parent_of(*holder);
    if (holder == nullptr) {
      for (const schema::BlockSpec* root : schema::roots()) offer_block(*root);
      // A root's blocks may also stand at column 0 below it.
      const Statement* above = line_start > 0 ? outline_.before(line_start - 1) : nullptr;
      while (above != nullptr && above->parent >= 0) above = outline_.parent_of(*above);
      if (above != nullptr && above->spec != nullptr) offer_children(*above->spec);
      return;
    }
    if (holder->spec == nullptr) return;
    const auto offer_key = [&](std::string_view key, std::string_view synonym, std::string_view type,
                               std::string_view doc) {
      const auto gives_it = [&](const syntax::Field& field) {
        return field.key.begin != result_.typed.begin &&
               (same_word(field.key.text(), key) || same_word(field.key.text(), synonym));
      };
      if (std::ranges::none_of(holder->block->fields, gives_it)) offer(Kind::Key, key, type, doc, " = ");
    };
    for (const schema::FieldSpec& field : holder->spec->fields)
      offer_key(field.name, field.synonym, name_of(field.type), describe(field));
    for (const Parameter& parameter : parameters_set_by(*holder))
      offer_key(parameter.name, "", name_of(parameter.kind), "");
    if (!begins_with_suffix(rest_.substr(tail_.size()), "=")) offer_children(*holder->spec);
  }

  /// Those of the asset that is named beside a Set.
  std::vector<Parameter> parameters_set_by(const Statement& set) {
    if (set.spec != &schema::set()) return {};
    enter(set);
    const Statement& mapping = *outline_.parent_of(set);
    for (const syntax::Field& field : mapping.block->fields) {
      const schema::FieldSpec* spec = mapping.spec->field(field.key.text());
      const std::string alias = field.value.items().front().unquoted();
      if (asset_ == nullptr || spec == nullptr || !names_assets(*spec) || !is_alias(alias)) continue;
      if (const std::optional<Asset> material = asset_named(project_, *asset_, alias))
        return material->parameters;
    }
    return {};
  }

  /// The declared names that `suits` accepts, given each one's block.
  void offer_names(Namespace space, const auto& suits, std::string_view suffix = "") {
    for (const Block* root = root_; root != nullptr; root = root->outer) {
      for (const auto& [key, block] : root->names) {
        if (key.first == space && (root == root_ || block->is(BlockKind::Parameter)) && suits(*block))
          offer(Kind::Name, block->name + std::string(suffix), block->spec->word());
      }
    }
  }

  void offer_parameters(std::initializer_list<ParameterKind> kinds) {
    offer_names(Namespace::Field, [kinds](const Block& block) {
      return block.is(BlockKind::Parameter) && !block.parameters.empty() &&
             std::ranges::count(kinds, block.parameters[0].kind) != 0;
    });
  }

  void offer_numbers() {
    offer_parameters({ParameterKind::Scalar, ParameterKind::Integer, ParameterKind::Boolean});
  }

  void offer_functions(std::span<const schema::FunctionSpec> functions) {
    for (const schema::FunctionSpec& function : functions)
      offer(Kind::Function, function.name, signature(function), function.doc,
            function.parameters.empty() ? "" : "(");
  }

  void offer_scalars() {
    offer_names(Namespace::Field, [](const Block& block) {
      return !block.is(BlockKind::Parameter) && !block.is(BlockKind::Space);
    });
    offer_names(Namespace::Solid,
                [](const Block& block) { return block.kind<SolidKind>() < SolidKind::Group; });
    offer_numbers();
    offer_functions(schema::functions());
    if (root_ == nullptr) return;
    for (const schema::HostMeasure& map : schema::baked_maps()) {
      if (root_->is(BlockKind::Export)) offer(Kind::Name, map.name, "baked map", map.doc);
    }
    for (const schema::HostMeasure& measure : schema::input_measures()) {
      if (root_->is(BlockKind::Tile) || root_->is(BlockKind::Material))
        offer(Kind::Channel, "Input." + std::string(measure.name), "", measure.doc);
    }
    offer_declared_functions();
  }

  void offer_declared_functions() {
    if (root_ == nullptr) return;
    for (const DeclaredFunction& each : functions_in_reach(*root_))
      offer(Kind::Function, each.block->name,
            fmt::format("{}({})", each.block->name,
                        fmt::join((*each.block)[key::function::kInputs].words, ", ")),
            "", "(");
  }

  /// What the numbers of Geometry and effects may be made of, besides parameters.
  void offer_formulas() {
    offer_numbers();
    offer(Kind::Choice, "Id");
    offer_names(Namespace::Field, [](const Block& block) { return block.is(BlockKind::Value); });
    offer_names(Namespace::Solid, [](const Block& block) { return block.holds_solids(); }, ".index");
    for (const schema::HostMeasure& measure : schema::host_measures())
      offer(Kind::Channel, "Host." + std::string(measure.name), "", measure.doc);
    for (const schema::HostMeasure& measure : schema::cell_measures()) {
      if (root_ != nullptr && root_->is(BlockKind::Map))
        offer(Kind::Channel, "Cell." + std::string(measure.name), "", measure.doc);
    }
    for (const schema::FunctionSpec& function : schema::functions()) {
      if (function.name == "Index" || (!function.parameters.empty() && function.name != "Wave"))
        offer_functions({&function, 1});
    }
  }

  void offer_truths() {
    offer(Kind::Choice, "true");
    offer(Kind::Choice, "false");
  }

  void offer_named_colours() {
    for (const NamedColour& named : named_colours()) offer(Kind::Colour, named.name, to_hex(named.colour));
  }

  void offer_colours() {
    offer_parameters({ParameterKind::Color});
    offer_named_colours();
  }

  void offer_names_of_base() {
    if (asset_ == nullptr || !root_->is(BlockKind::Tile) || !(*root_)[key::tile::kExtends].given) return;
    const std::optional<Asset> base = asset_named(project_, *asset_, root_->get(key::tile::kExtends));
    if (!base || base->root() == nullptr) return;
    for (const auto& [key, block] : base->root()->names) {
      if (key.first == Namespace::Field || key.first == Namespace::Colour)
        offer(Kind::Name, block->name, block->spec->word());
    }
  }

  /// What only the block round a line, or those beside it, declare.
  void offer_local_names(const Statement& line) {
    const std::string_view key = line.field_spec->name;
    const Referent referent = line.field_spec->referent;
    for (const syntax::Field& field : line.block->fields) {
      if (key != key::function::kSource.name || !same_word(field.key.text(), key::function::kInputs.name))
        continue;
      for (const Token& input : tokens_of(field.value)) offer(Kind::Name, input.span.text(), "input");
    }
    if (referent == Referent::Sdf && root_ != nullptr) {
      for (const auto& [name, block] : root_->names) {
        if (own_sdf(*root_, block->name) == block) offer(Kind::Name, block->name, "Sdf");
      }
    }
    if (referent != Referent::Room) return;
    for (const Statement& other : outline_.statements()) {
      if (other.kind == Statement::Kind::Header && same_word(other.start.text(), "Room"))
        offer(Kind::Name, other.block->name.text(), "Room");
    }
  }

  void offer_members(std::string_view owner, FieldType type) {
    for (const auto& [name, measures] : measures_by_owner()) {
      for (const schema::HostMeasure& measure : measures) {
        if (same_word(owner, name)) offer(Kind::Channel, measure.name, "", measure.doc);
      }
    }
    if (root_ == nullptr) return;
    if (same_word(owner, "Base")) offer_names_of_base();
    for (const schema::ChannelSpec& channel : schema::channels()) {
      if (root_->is(BlockKind::Export) && schema::match_choice("color emission normal", owner) &&
          channel.belongs_to(BlockKind::Color))
        offer(Kind::Channel, channel.name, "", channel.doc);
    }
    for (const Namespace space : {Namespace::Field, Namespace::Colour, Namespace::Solid}) {
      const Block* block = Scope{*root_, ignored_}.find(space, owner);
      if (block == nullptr) continue;
      if (block->is(BlockKind::Pattern)) offer(Kind::Channel, type == FieldType::Space ? "local" : "id");
      for (const schema::ChannelSpec& channel : schema::channels()) {
        if (channel.belongs_to(block->spec->kind) && type != FieldType::Space && type != FieldType::Key)
          offer(Kind::Channel, channel.name, "", channel.doc);
      }
    }
  }

  /// One folder at a time. An alias has no extension, and a file of several Materials is a folder of them.
  void offer_files(bool aliases, Referent referent) {
    replace(kInPaths);
    const std::string_view typed = result_.typed.text();
    const std::string folder(typed.substr(0, typed.rfind('/') + 1));
    if (!folder.empty() && !is_alias(std::string_view(folder).substr(0, folder.size() - 1))) return;
    if (aliases && folder.empty() && asset_ != nullptr) {
      for (const Block* material : asset_->root()->all(BlockKind::Material))
        offer(Kind::Name, material->name, "Material");
    }
    const SourceReader& reader = project_.reader();
    for (const std::string& name : reader.list ? reader.list("", folder) : std::vector<std::string>()) {
      if (name.starts_with('.')) continue;
      if (name.ends_with('/') || (!aliases && !Project::is_source(name)))
        offer(name.ends_with('/') ? Kind::Folder : Kind::File, folder + name);
      if (aliases && Project::is_source(name)) offer_assets(folder + name, referent);
    }
    if (aliases && !folder.empty())
      offer_assets(folder.substr(0, folder.size() - 1) + ".recipe", referent, true);
  }

  void offer_assets(const std::string& path, Referent referent, bool only_of_several = false) {
    Report ignored;
    const Document* document = project_.open(path, ignored);
    if (document == nullptr || (only_of_several && document->assets.size() == 1)) return;
    if (referent == Referent::Library) {
      const std::string alias = without_extension(path);
      const Block* root = document->assets.empty() ? document->library.get() : document->assets[0].root();
      if (document != &recipe_ && root != nullptr && root->child(BlockKind::Function) != nullptr &&
          is_plain_alias(alias))
        offer(Kind::File, alias, root->spec->word());
      return;
    }
    for (const Asset& asset : document->assets) {
      if (is_plain_alias(asset.alias) && (asset.kind() == AssetKind::Map) == (referent == Referent::Map) &&
          asset.kind() != AssetKind::TerrainMap)
        offer(Kind::File, asset.alias, name_of(asset.kind()));
    }
  }

  void offer_values(const Statement& line) {
    if (line.field_spec == nullptr && (line.spec == nullptr || !line.spec->takes_any_key)) return;
    enter(line);
    const FieldType type = line.field_spec != nullptr ? line.field_spec->type : FieldType::Literal;
    const std::string_view before = line_.substr(0, line_.size() - result_.typed.text().size());
    if (before.ends_with('$')) return offer_parameters({ParameterKind::Name});
    if (before.ends_with('#')) return;
    if (before.ends_with('.') && type != FieldType::Path && type != FieldType::Alias)
      return offer_members(last_word(before.substr(0, before.size() - 1)), type);
    // These are offered whole, as `Wall.local`.
    if (type == FieldType::Space || type == FieldType::Key) tail_ = first_word(rest_, ".");
    for (const std::string_view choice :
         schema::words(line.field_spec != nullptr ? line.field_spec->choices : ""))
      offer(Kind::Choice, split(choice, '=')[0]);
    if (line.field_spec != nullptr) offer_local_names(line);
    if (type == FieldType::Literal) {
      offer_literals(line);
    } else {
      offer_of_type(names_assets(*line.field_spec) ? FieldType::Alias : type, line.field_spec);
    }
    if (is_worked_out_for_each_copy(line)) offer_formulas();
    if (schema::is_numeric(type) && type != FieldType::Flag) offer_declared_functions();
  }

  [[nodiscard]] bool is_worked_out_for_each_copy(const Statement& line) const {
    if (line.field_spec != nullptr) return line.spec->is_placed && schema::is_numeric(line.field_spec->type);
    const Statement* owner = outline_.parent_of(*outline_.parent_of(line));
    return owner != nullptr && owner->spec != nullptr && owner->spec->is_placed;
  }

  /// For a Parameter's default, or a line of a Set: what that parameter can be.
  void offer_literals(const Statement& line) {
    if (root_ == nullptr) return;
    const bool in_set = line.field_spec == nullptr;
    const std::vector<Parameter> known =
        in_set ? parameters_set_by(*outline_.parent_of(line)) : root_->parameters;
    const Parameter* parameter = find_parameter(known, in_set ? line.start.text() : line.block->name.text());
    if (parameter == nullptr) return;
    if (in_set) offer_parameters({parameter->kind});
    for (const std::string& choice : parameter->choices) offer(Kind::Choice, choice);
    if (parameter->kind == ParameterKind::Boolean) offer_truths();
    if (parameter->kind == ParameterKind::Color) offer_named_colours();
  }

  void offer_of_type(FieldType type, const schema::FieldSpec* spec) {
    const auto any = [](const Block& /*block*/) { return true; };
    const auto is_pattern = [](const Block& block) { return block.is(BlockKind::Pattern); };
    switch (type) {
      case FieldType::Text:
      case FieldType::Words:
      case FieldType::Choice: break;
      case FieldType::Alias:
      case FieldType::Path: offer_files(type == FieldType::Alias, spec->referent); break;
      case FieldType::Reference: offer_names(spec->refers_to, any); break;
      case FieldType::Expression:
        if (spec->takes_colour) offer_of_type(FieldType::ColourExpression, spec);
        offer_scalars();
        break;
      case FieldType::Colour:
      case FieldType::FourColours: offer_colours(); break;
      case FieldType::ColourExpression:
        offer_names(Namespace::Colour, any);
        offer_functions(schema::colour_functions());
        offer_colours();
        offer_scalars();
        break;
      case FieldType::Space:
        offer(Kind::Choice, "Global");
        offer_names(Namespace::Field, [](const Block& block) { return block.is(BlockKind::Space); });
        offer_names(Namespace::Field, is_pattern, ".local");
        break;
      case FieldType::Key:
        offer(Kind::Choice, "Id");
        offer_names(Namespace::Field, is_pattern, ".id");
        break;
      case FieldType::Flag:
        offer_truths();
        offer_parameters({ParameterKind::Boolean});
        break;

      case FieldType::Int2:
      case FieldType::Int3:
      case FieldType::Float2:
      case FieldType::Float3:
      case FieldType::Points:
        offer(Kind::Function, name_of(type).substr(0, 2), name_of(type), "", "(");
        if (spec->takes_fields) offer_scalars();
        [[fallthrough]];
      default: offer_numbers();
    }
  }

  Project& project_;
  const Document& recipe_;
  Diagnostics ignored_;
  Outline outline_;
  std::uint32_t offset_;
  std::string_view line_;  // up to the cursor
  std::string_view rest_;  // of the line, after it
  std::string_view tail_;  // the start of that which belongs to the word at the cursor
  const Asset* asset_ = nullptr;
  const Block* root_ = nullptr;
  Completion result_;
};

}  // namespace

Completion complete(Project& project, const Document& recipe, std::uint32_t offset) {
  Completion completion = Completer(project, recipe, offset).run();
  std::set<std::string> seen;
  std::erase_if(completion.suggestions,
                [&seen](const Suggestion& each) { return !seen.insert(each.label).second; });
  return completion;
}

}  // namespace tilewright::editing
