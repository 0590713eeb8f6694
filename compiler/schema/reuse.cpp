// Functions, and the files that only hold them.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

FieldSpec use_field() {
  return field(key::kUse, {.doc = "Other recipes, whose Functions may then be called here.",
                           .referent = Referent::Library,
                           .takes_list = true});
}

const BlockSpec& function() {
  static const BlockSpec kFunction{
      .kind = BlockKind::Function,
      .doc =
          "An expression with inputs, written out wherever it is called. It sees the names of its own file.",
      .names = Namespace::Function,
      .fields = {
          field(key::function::kInputs, kRequired, "Their names. Each may be given a number or a colour."),
          field(key::function::kSource, {.fallback = kRequired, .doc = "Its value.", .takes_colour = true})}};
  return kFunction;
}

const BlockSpec& library() {
  static const BlockSpec kLibrary{
      .kind = BlockKind::Library,
      .doc =
          "Functions for other recipes to `use`, and the fields that they read. It builds nothing. A file "
          "that starts "
          "with a Function is one too.",
      .fields = {use_field()},
      .children = {{{&function(), &noise(), &pattern(), &value(), &space(), &color()}}}};
  return kLibrary;
}

}  // namespace tilewright::schema
