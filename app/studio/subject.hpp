#pragma once
#include <deque>

#include "app/live/language.hpp"
#include "compiler/editing/defaults.hpp"

namespace tilewright::app::studio {

using language::Json;

/// The asset that the page asks about, as its controls have it.
///
/// The text that is drawn may differ from the one that was typed, in two ways:
///
/// 1. An error anywhere in a file fails all its assets. So if a file of several has one, the lines of the
///    others are left blank.
/// 2. A shuffled seed is written in, by the very edits that *Set as defaults* makes, so the picture that was
///    chosen is the one that is kept. `--seed` would also reach what the asset takes from other files, where
///    no edit of this one can follow. It is used only if all the random choices lie there, as a Map's do.
class Subject {
 public:
  /// `request` is a `Choice` of page/protocol.ts.
  Subject(std::filesystem::path file, Texts unsaved, const Surroundings& surroundings, const Json& request);

  /// The file as it was typed.
  [[nodiscard]] Draft& typed() { return drafts_.front(); }
  /// The one of its assets that was asked for. Null if it has none.
  [[nodiscard]] const Asset* declared() const { return declared_; }

  /// What to draw, from which draft and how. There is no asset if it is already known to have errors.
  [[nodiscard]] const std::optional<Asset>& asset() const { return asset_; }
  [[nodiscard]] Draft& draft() { return drafts_.back(); }
  [[nodiscard]] const Options& options() const { return options_; }

  /// Whether a build with `--seed` gives this picture.
  [[nodiscard]] bool seed_has_flag() const { return seed_has_flag_; }
  /// Whether `defaults` keeps the seed.
  [[nodiscard]] bool seed_is_written() const { return seed_is_written_; }
  /// The edits of the typed text that make it give this picture with no flag.
  [[nodiscard]] const std::vector<editing::Edit>& defaults() const { return defaults_; }

  /// Adds the problems that drawing has met to the typed draft's report.
  void gather_problems();

 private:
  /// Goes on with another text of the file, and takes the asset from that.
  void redraft(std::string text);
  void configure(const Asset& declared);
  void shuffle(std::uint32_t variant);
  /// A text that is equal for two assets only if all the images that they wear are.
  std::string plans(const Options& options);

  std::filesystem::path file_;
  Texts unsaved_;
  const Surroundings& surroundings_;
  std::map<std::string, std::string> overrides_;
  Options options_;
  std::deque<Draft> drafts_;
  Draft* located_ = nullptr;  ///< The last draft whose lines and columns are those of the typed text.
  const Asset* declared_ = nullptr;
  std::optional<Asset> asset_;
  std::vector<editing::Edit> defaults_;
  bool seed_has_flag_ = true;
  bool seed_is_written_ = false;
};

/// What tells an asset from the others of its file: a Material's or an Sdf's id, or "".
std::string id_of(const Asset& asset);

}  // namespace tilewright::app::studio
