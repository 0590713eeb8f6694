#pragma once
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "compiler/effects.hpp"
#include "compiler/schema/kinds.hpp"

/// The one description of the recipe language. The checker, the defaults and the reference page all read it.
namespace tilewright::schema {

enum class FieldType : std::uint8_t {
  Text,
  Flag,
  Integer,
  Seed,
  Number,
  Int2,
  Int3,
  Float2,
  Float3,
  Points,
  Choice,
  Alias,
  Path,
  Literal,
  Words,
  Colour,
  FourColours,
  Expression,
  ColourExpression,
  Space,
  Key,
  Reference,
};

/// Whether its value is made of numbers that are fixed before any pixel is.
constexpr bool is_numeric(FieldType type) {
  return type >= FieldType::Flag && type <= FieldType::Points && type != FieldType::Seed;
}

/// Names must be unique within one of these.
enum class Namespace : std::uint8_t {
  None,
  Asset,
  Field,
  Colour,
  Solid,
  Attachment,
  Light,
  Particles,
  Shape,
  Function,
  Local,  ///< Among the blocks of its kind beside it. No expression reads such a name.
};

/// What a field's words name, where its type and its `Namespace` do not say.
enum class Referent : std::uint8_t {
  None,
  Library,  ///< A file, for its Functions.
  Map,
  Room,  ///< Of the same Generate.
  Sdf,   ///< A file's, or one of the same root that has its own Shapes.
};

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Cells on one axis of a pattern or a noise's first octave.
inline constexpr double kMaxCount = 1e6;

inline constexpr int kMostSides = 256;
inline constexpr int kMostPoints = 1024;
inline constexpr int kMostCopies = 65'536;

/// What each number of a field may be.
struct Bounds {
  double low = -kInfinity;
  double high = kInfinity;
  bool clamps = false;     ///< A value outside is clamped, and a literal warned of; otherwise it is an error.
  bool absolute = false;   ///< The sign is dropped first.
  bool above_low = false;  ///< `low` itself is outside.
  bool ordered = false;    ///< A pair must not fall.
  double limit = kInfinity;  ///< A magnitude past this is PR0010.
};
constexpr Bounds clamp_to(double low, double high) { return {.low = low, .high = high, .clamps = true}; }
constexpr Bounds magnitude_to(double high) {
  return {.low = 0, .high = high, .clamps = true, .absolute = true};
}
constexpr Bounds between(double low, double high) { return {.low = low, .high = high}; }
constexpr Bounds at_least(double low) { return {.low = low}; }
constexpr Bounds positive(double limit = kInfinity) { return {.low = 0, .above_low = true, .limit = limit}; }
inline constexpr Bounds kCount{.low = 1, .limit = kMaxCount};
inline constexpr Bounds kMetres{.limit = kMaxReach};

inline constexpr std::string_view kRequired = "<required>";

/// What must hold for a field to have any effect. The checker warns of a field that is set while it does not.
struct Condition {
  std::string_view field;    ///< The field that decides; empty if nothing does.
  std::string_view choices;  ///< It must be one of these words,
  double above = 0;          ///< or, with no choices, one of its numbers must pass this in magnitude.
  std::string_view block;    ///< The block of the root that has `field`, if it is not the same block.
};

/// Names a field, and says what reading it gives. `keys.hpp` has them all.
template <FieldType kType>
struct Key {
  std::string_view name;
};

/// `choices` are the words for the values of `Enum`, in its order.
template <class Enum>
struct ChoiceKey {
  std::string_view name;
  std::string_view choices;
};

struct FieldSpec;

/// Either, for what needs no value.
struct AnyKey {
  template <FieldType kType>
  constexpr AnyKey(Key<kType> key) : name(key.name), type(kType) {}
  template <class Enum>
  constexpr AnyKey(ChoiceKey<Enum> key) : name(key.name), type(FieldType::Choice), choices(key.choices) {}
  AnyKey(const FieldSpec& spec);

  std::string_view name;
  FieldType type;
  std::string_view choices;
};

/// Lists in a spec are words separated by spaces.
struct FieldSpec {
  std::string_view name;
  FieldType type;
  std::string_view fallback;  ///< Recipe text, read like authored text; `kRequired`; or empty for none.
  std::string_view doc;
  Bounds bounds;
  std::string_view choices;   ///< `A=B` makes B another spelling of A. Any type may offer these words too.
  std::string_view synonym;   ///< Another spelling of the key.
  std::string_view needs;     ///< A field that must be given with this one.
  std::string_view excludes;  ///< Fields that must not.
  Namespace refers_to = Namespace::None;
  Referent referent = Referent::None;
  bool broadcasts = false;    ///< One number may stand for all of a vector's.
  bool takes_pair = false;    ///< `F2(x, y)` may stand for a triple, whose third number is then 0.
  bool takes_fields = false;  ///< Each number of a pair may be an expression, read at each pixel.
  bool takes_list = false;    ///< Several aliases or names; or two choices, across and down.
  bool takes_colour = false;  ///< A colour expression may stand for the number.
  bool is_rectangle = false;  ///< Its points are two corners: the top left, then the bottom right.
  Condition only_with;
};

/// `details`, with the name, the type and the choices of `key`.
FieldSpec field(AnyKey key, FieldSpec details);
FieldSpec field(AnyKey key, std::string_view fallback, std::string_view doc = "", Bounds bounds = {});

/// `spec`, which does something only while `condition` holds.
FieldSpec only_with(Condition condition, FieldSpec spec);
/// A condition as the end of a sentence, such as "'blend' is Height".
std::string describe(const Condition& condition);

struct BlockSpec;

enum class Count : std::uint8_t { Any, AtMostOne, ExactlyOne, AtLeastOne };

/// Blocks that may stand inside another, counted together.
struct ChildSpec {
  std::vector<const BlockSpec*> kinds;
  Count count = Count::Any;
  bool shares_keys = false;  ///< A field of a sibling kind is ignored with a warning, not refused.
};

struct BlockSpec {
  AnyKind kind;
  std::string_view doc;
  Namespace names = Namespace::None;  ///< `None` for a block that takes no name.
  std::vector<FieldSpec> fields;
  std::vector<ChildSpec> children;
  std::string_view one_of;  ///< Fields of which exactly one must be given.
  bool may_be_nameless = false;
  bool takes_rows = false;
  bool takes_any_key = false;
  bool is_placed = false;         ///< Its numbers are worked out for each copy in each placement.
  std::string_view heading;       ///< In the reference, where `kind` alone would be ambiguous.
  std::string_view overruled_by;  ///< Fields and blocks of the root that leave its optional fields unused.

  [[nodiscard]] std::string_view word() const { return word_for(kind); }

  /// These two take what an author wrote, in any letter case, and give null if there is no such thing.
  [[nodiscard]] const FieldSpec* field(std::string_view key) const;
  [[nodiscard]] const BlockSpec* child(std::string_view written) const;
};

std::string_view name_of(FieldType type);
std::vector<std::string_view> words(std::string_view list);
/// Which of the choices a word is, from 0.
std::optional<int> index_of_choice(std::string_view choices, std::string_view word);
/// The schema's own spelling of `word`, if it is one of `choices`.
std::optional<std::string_view> match_choice(std::string_view choices, std::string_view word);
/// Concatenates field lists, for blocks that share some.
std::vector<FieldSpec> join(std::vector<FieldSpec> first, const std::vector<FieldSpec>& second);

// The blocks, by the file that describes them.
const BlockSpec& tile();
const BlockSpec& material();
const BlockSpec& sdf();
const BlockSpec& map();
std::span<const BlockSpec* const> roots();

const BlockSpec& library();
const BlockSpec& export_root();
const BlockSpec& function();
const BlockSpec& shape();
const BlockSpec& sdf_output();
const BlockSpec& parameter();
const BlockSpec& set();
const BlockSpec& properties();
const BlockSpec& generate();
const BlockSpec& image();
const BlockSpec& sdf_field();
const BlockSpec& space();
const BlockSpec& layer();
const BlockSpec& noise();
const BlockSpec& pattern();
const BlockSpec& value();
const BlockSpec& height();
const BlockSpec& color();
const BlockSpec& surface();
const BlockSpec& colorize();
const BlockSpec& material_map();
const BlockSpec& geometry();
const BlockSpec& attachment();
const BlockSpec& light();
const BlockSpec& particles();
const BlockSpec& lighting();
const BlockSpec& sun();
const BlockSpec& sky();

// Fields that several blocks have.
FieldSpec when_field();
FieldSpec use_field();
FieldSpec pick_field(std::string_view fallback);
FieldSpec space_field();
FieldSpec key_field();
FieldSpec wrap_field();
FieldSpec tiling_field();
std::vector<FieldSpec> warp_fields();

/// What a field takes, as Markdown.
std::string describe_type(const FieldSpec& field);
/// The language reference, as Markdown.
std::string reference_page();

}  // namespace tilewright::schema
