#include "pipeline/sources/trace.hpp"

#include "grammar/diagnostic.hpp"
#include "pipeline/output/digest.hpp"

namespace tilewright {
namespace {

constexpr std::string_view kRefused = "refused";

std::string summary(const std::optional<std::string>& bytes) { return bytes ? digest_of(*bytes) : "absent"; }
std::string summary(const SourceReader::Assets& assets) {
  return Digester().add(assets.folder).add(assets.path).digest();
}
std::string summary(const std::vector<std::string>& names) {
  Digester all;
  for (const std::string& name : names) all.add(name);
  return all.digest();
}

}  // namespace

bool Observation::holds(const SourceReader& reader) const try {
  switch (kind) {
    case Observation::Kind::Read: return summary(reader.read(folder, path, argument)) == answer;
    case Observation::Kind::List: return summary(reader.list(folder, path)) == answer;
    default: return reader.assets_of && summary(reader.assets_of(path, argument != 0)) == answer;
  }
} catch (const Error&) {
  return answer == kRefused;
}

template <class Ask>
auto Trace::note(Observation question, const Ask& ask) {
  const auto keep = [&](std::string_view answer) {
    question.answer = answer;
    const std::scoped_lock lock(mutex_);
    seen_.try_emplace({question.kind, join_path(question.folder, question.path), question.argument},
                      question);
  };
  try {
    auto result = ask();
    keep(summary(result));
    return result;
  } catch (const Error&) {
    keep(kRefused);
    throw;
  }
}

SourceReader Trace::noting(const SourceReader& reader) {
  SourceReader noted = reader;
  noted.read = [this, read = reader.read](const std::string& folder, const std::string& path,
                                          std::size_t limit) {
    return note({Observation::Kind::Read, folder, path, limit}, [&] { return read(folder, path, limit); });
  };
  noted.list = [this, list = reader.list](const std::string& folder, const std::string& path) {
    return note({Observation::Kind::List, folder, path}, [&] { return list(folder, path); });
  };
  if (!reader.assets_of) return noted;
  noted.assets_of = [this, find = reader.assets_of](const std::string& path, bool names_textures) {
    return note({Observation::Kind::AssetsOf, "", path, names_textures ? 1U : 0U},
                [&] { return find(path, names_textures); });
  };
  return noted;
}

std::vector<Observation> Trace::observations() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Observation> all;
  all.reserve(seen_.size());
  for (const auto& [key, observation] : seen_) all.push_back(observation);
  return all;
}

std::optional<std::string> Trace::content_of(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  const std::string tidy = join_path("", path);
  const auto found = seen_.lower_bound({Observation::Kind::Read, tidy, 0});
  if (found == seen_.end() || found->second.kind != Observation::Kind::Read ||
      std::get<1>(found->first) != tidy)
    return std::nullopt;
  return found->second.answer;
}

}  // namespace tilewright
