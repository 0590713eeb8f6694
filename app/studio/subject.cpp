#include "app/studio/subject.hpp"

#include <algorithm>

#include "compiler/document/check.hpp"
#include "compiler/graph/definition.hpp"
#include "compiler/project/configure.hpp"

namespace tilewright::app::studio {
namespace {

int first_line_of(const Asset& asset) {
  return asset.root() ? asset.document->source.line_of(asset.root()->span.begin) : 1;
}

/// The one with this id; failing that, the one at a line.
const Asset* choose(const std::vector<Asset>& assets, const std::string& id, int line) {
  const Asset* at_line = nullptr;
  for (const Asset& asset : assets) {
    if (id_of(asset) == id) return &asset;
    if (at_line == nullptr || first_line_of(asset) <= line) at_line = &asset;
  }
  return at_line;
}

/// The text of one root of a recipe, on the lines where it stands.
std::string text_alone(const Asset& asset) {
  const Source& source = asset.document->source;
  const int first = first_line_of(asset);
  std::string text(first - 1, '\n');
  for (int number = first; number <= source.line_count(); ++number) {
    const std::string_view line = source.line(number);
    if (number > first && root_spec(line.substr(0, line.find_first_of(" \t"))) != nullptr) break;
    text.append(line).append("\n");
  }
  return text;
}

}  // namespace

std::string id_of(const Asset& asset) { return asset.root() ? asset.root()->name : ""; }

Subject::Subject(std::filesystem::path file, Texts unsaved, const Surroundings& surroundings,
                 const Json& request)
    : file_(std::move(file)),
      unsaved_(std::move(unsaved)),
      surroundings_(surroundings),
      overrides_(request.value("overrides", std::map<std::string, std::string>())),
      options_(surroundings.options) {
  located_ = &drafts_.emplace_back(file_, unsaved_, surroundings_);
  if (typed().document() == nullptr) return;
  const std::vector<Asset>& assets = typed().document()->assets;
  declared_ = choose(assets, request.value("asset", ""), request.value("line", 0));
  if (declared_ == nullptr) return;

  if (assets.size() > 1) typed().check();
  const bool may_be_anothers_error = typed().report().diagnostics.has_errors() && !id_of(*declared_).empty();
  if (may_be_anothers_error) {
    redraft(text_alone(*declared_));
    located_ = &draft();
  } else {
    configure(*declared_);
  }
  if (!asset_ || draft().report().diagnostics.has_errors()) return;
  if (request.contains("seed")) {
    shuffle(request["seed"].get<std::uint32_t>());
  } else {
    defaults_ = editing::edits_for_values(*asset_);
  }
}

void Subject::gather_problems() {
  if (located_ != &typed()) typed().report().add(located_->report());
}

void Subject::redraft(std::string text) {
  unsaved_[file_] = std::move(text);
  const Document* document = drafts_.emplace_back(file_, unsaved_, surroundings_).document();
  asset_.reset();
  if (const Asset* found = document != nullptr ? choose(document->assets, id_of(*declared_), 0) : nullptr)
    configure(*found);
}

/// An edit may have left an override with no parameter or outside its range. That one is dropped.
void Subject::configure(const Asset& declared) {
  std::vector<Override> valid;
  for (const auto& [name, text] : overrides_) {
    const Override change{name, text};
    Diagnostics problems;
    overridden(declared.parameters, {&change, 1}, problems);
    if (!problems.has_errors()) valid.push_back(change);
  }
  asset_ = configured(declared, valid, draft().report().diagnostics);
  draft().project().substitute(*asset_);
}

void Subject::shuffle(std::uint32_t variant) {
  Options with_flag = options_;
  with_flag.seed = variant;
  const std::vector<editing::Edit> seed_edits = editing::edits_for_seed(*asset_, variant);
  defaults_ = editing::edits_for_values(*asset_);
  if (seed_edits.empty() || needs_caller(*asset_)) {
    options_ = with_flag;
    return;
  }
  const std::string unshuffled = plans(options_);
  if (draft().report().diagnostics.has_errors()) return;
  const std::string flagged = plans(with_flag);
  const Source& source = asset_->document->source;
  const Asset before = *asset_;
  redraft(editing::edited_text(source, seed_edits));
  const std::string written = asset_ ? plans(options_) : unshuffled;

  seed_has_flag_ = written == flagged || written == unshuffled;
  seed_is_written_ = written == flagged || written != unshuffled;
  if (seed_is_written_) {
    defaults_.insert(defaults_.begin(), seed_edits.begin(), seed_edits.end());
  } else {
    asset_ = before;
    drafts_.pop_back();
    options_ = with_flag;
  }
}

std::string Subject::plans(const Options& options) {
  std::string text;
  for (const CompiledAsset& each : draft().compile(*asset_, {Purpose::Show, options})) {
    if (each.compilation.plan) text += print(*each.compilation.plan);
  }
  return text;
}

}  // namespace tilewright::app::studio
