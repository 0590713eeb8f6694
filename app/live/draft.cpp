#include "app/live/draft.hpp"

#include "compiler/editing/overlay.hpp"

#include "compiler/graph/definition.hpp"
#include "compiler/world/map_spec.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

fs::path root_for(const fs::path& file, const Surroundings& surroundings) {
  if (!surroundings.root.empty() && lies_in(file, surroundings.root)) return surroundings.root;
  return (default_root(file, lies_in(file, surroundings.folder) ? surroundings.folder : fs::path()) / "")
      .parent_path();
}

SourceReader reader_for(const fs::path& root, const Texts& unsaved, const Surroundings& surroundings) {
  std::map<std::string, std::string> texts;
  for (const auto& [path, text] : unsaved) texts[path.lexically_relative(root).generic_string()] = text;
  SourceReader reader = editing::with_texts(folder_reader(root, root != surroundings.root), std::move(texts));
  return surroundings.fenced ? fenced(std::move(reader), root, surroundings.folder) : reader;
}

}  // namespace

Draft::Draft(const fs::path& file, const Texts& unsaved, const Surroundings& surroundings)
    : surroundings_(surroundings),
      root_(root_for(file, surroundings)),
      baker_(trace_.noting(reader_for(root_, unsaved, surroundings))),
      document_(project().open(file.lexically_relative(root_).generic_string(), report_)) {}

bool Draft::is_recipe() const {
  return document_ != nullptr && lower_case(document_->path).ends_with(".recipe");
}

void Draft::check() {
  if (document_ == nullptr) return;
  std::vector<Input> inputs;
  for (const Asset& asset : document_->assets) {
    if (!needs_caller(asset) && !is_legend(asset)) inputs.push_back({&baker_, asset});
  }
  for (const CompiledAsset& each : compile_assets(inputs, {Purpose::Show, surroundings_.options}))
    report_.add(each.compilation);
}

const Source& Draft::source_of(const Diagnostic& diagnostic) {
  if (const auto found = sources_.find(diagnostic.file); found != sources_.end()) return found->second;
  std::string text;
  try {
    const fs::path file = diagnostic.file;
    if (diagnostic.line > 0) {
      text = project()
                 .reader()
                 .read(file.parent_path().lexically_relative(root_).generic_string(), file.filename(),
                       kMaxSourceBytes)
                 .value_or("");
    }
  } catch (const Error&) {
    text.clear();
  }
  return sources_.try_emplace(diagnostic.file, diagnostic.file, std::move(text)).first->second;
}

}  // namespace tilewright::app
