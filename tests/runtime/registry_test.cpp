#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "runtime/registry/memory_backend.hpp"
#include "runtime/registry/transfer.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(runtime_registry)

using images::Id;
using images::Registry;
using images::Serial;
using images::State;

Id upload(Registry& registry, const std::string& name, int side = 1) {
  return registry.upload({name, side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, 7)});
}

Serial last_serial(Registry& registry) {
  return std::visit([](const auto& command) { return command.serial; }, registry.drain().back());
}

/// An image in a given state, with its newest pixel serial S and maps serial M.
struct Subject {
  Registry registry;
  Id id = registry.id("a");
  Serial s = 0;
  Serial m = 0;

  explicit Subject(State state) {
    if (state == State::Unknown) return;
    upload(registry, "a");
    if (state == State::Released) registry.release("a");
    s = last_serial(registry);
    registry.set_material_maps(id, {});
    m = last_serial(registry);
    if (state == State::Resident || state == State::Failed)
      registry.complete(id, s, state == State::Resident, "old");
  }
};

BOOST_AUTO_TEST_CASE(every_cell_of_the_state_table) {
  // For Unknown, Pending, Resident, Failed and Released: the state after, with + if the revision rises.
  const std::vector<std::pair<std::string, std::function<void(Subject&)>>> table{
      {"pending+ pending+ pending+ pending+ pending+", [](Subject& x) { upload(x.registry, "a"); }},
      {"unknown released+ released+ released+ released", [](Subject& x) { x.registry.release("a"); }},
      {"error pending resident failed:old released",
       [](Subject& x) { x.registry.set_material_maps(x.id, {}); }},
      {"unknown resident+ resident failed:old released",
       [](Subject& x) { x.registry.complete(x.id, x.s, true); }},
      {"unknown pending resident failed:old released",
       [](Subject& x) { x.registry.complete(x.id, x.m, true); }},
      {"unknown failed:new+ failed:new+ failed:new+ failed:new+",
       [](Subject& x) { x.registry.complete(x.id, x.s, false, "new"); }},
      {"unknown failed:new+ failed:new+ failed:new+ failed:new+",
       [](Subject& x) { x.registry.complete(x.id, x.m, false, "new"); }},
      {"unknown pending resident failed:old released",
       [](Subject& x) { x.registry.complete(x.id, 99, false, "new"); }},
      {"unknown pending resident failed:old released",
       [](Subject& x) { x.registry.complete(x.id, 0, true); }},
      {"unknown pending resident failed:old released",
       [](Subject& x) { x.registry.complete(9, x.s, false, "new"); }}};
  for (const auto& [expected, event] : table) {
    std::vector<std::string> row;
    for (const State state :
         {State::Unknown, State::Pending, State::Resident, State::Failed, State::Released}) {
      Subject x(state);
      const std::uint64_t before = x.registry.residency_revision();
      try {
        event(x);
        const std::optional<std::string> failure = x.registry.failure_of(x.id);
        row.push_back(std::string(to_string(x.registry.state_of(x.id))) + (failure ? ":" + *failure : "") +
                      std::string(x.registry.residency_revision() - before, '+'));
      } catch (const Error&) {
        row.emplace_back("error");
      }
    }
    BOOST_TEST(fmt::format("{}", fmt::join(row, " ")) == expected);
  }
}

BOOST_AUTO_TEST_CASE(every_error_has_its_message_and_changes_nothing) {
  Registry r;
  const Id image = upload(r, "image");
  const Id big = upload(r, "big", 2);
  const Id empty = r.id("empty");
  r.drain();
  const std::vector<std::pair<std::string, std::function<void()>>> errors{
      {"images.id: name must not be empty", [&] { r.id(""); }},
      {"images.upload: name must not be empty", [&] { r.upload({"", 0, 0}); }},
      {"images.upload: width and height must be positive", [&] { r.upload({"x", 1, 0}); }},
      {"images.upload: x needs 17179869184 RGBA8 bytes and carries 0",
       [&] { r.upload({"x", 65536, 65536}); }},
      {"images.samplerIndex: '7' is not a filter",
       [&] { r.upload({"x", 1, 1, {1, 2, 3, 4}, static_cast<images::Filter>(7)}); }},
      {"images.samplerIndex: '3' is not an address mode",
       [&] { images::sampler_index({}, static_cast<images::Address>(3)); }},
      {"images.samplerIndex: 'cubic' is not a filter", [&] { images::parse_filter("cubic"); }},
      {"images.samplerIndex: 'wrap' is not an address mode", [&] { images::parse_address("wrap"); }},
      {"images.complete: a rejection must carry a reason", [&] { r.complete(image, 99, false); }},
      {"images.setMaterialMaps: unknown image", [&] { r.set_material_maps(9, {}); }},
      {"images.setMaterialMaps: upload the image first", [&] { r.set_material_maps(empty, {}); }},
      {"images.setMaterialMaps: unknown map", [&] { r.set_material_maps(image, {9, big}); }},
      {"images.setMaterialMaps: map dimensions must match the image",
       [&] { r.set_material_maps(image, {0, big, 9}); }},
      {"images.setMaterialMaps: map dimensions must match the image",
       [&] { r.set_material_maps(image, {0, 0, empty}); }},
      {"images.load: gone.png: No such file or directory", [&] { r.load("gone.png"); }}};
  for (const auto& [message, call] : errors)
    BOOST_CHECK_EXCEPTION(call(), Error, [&](const Error& error) { return error.what() == message; });
  BOOST_TEST(r.release("x").reason == "images.release: x is not uploaded");
  BOOST_TEST((r.drain().empty() && r.residency_revision() == 2 && r.id("next") == 4));
}

BOOST_AUTO_TEST_CASE(a_replacement_makes_the_first_outcome_stale_and_nothing_is_merged) {
  Registry r;
  const Id id = r.upload({"a", 1, 1, {1, 2, 3, 4}, images::Filter::Linear, images::Address::Mirror});
  BOOST_TEST(r.sampler_of(id) == 5);
  BOOST_TEST(upload(r, "a", 2) == id);
  r.release("a");
  std::vector<std::string_view> kinds;
  for (const images::Command& command : r.drain()) kinds.push_back(kind_of(command));
  CHECK_LIST(kinds, "uploadImage", "uploadImage", "releaseImage");
  r.complete(id, 1, false, "late");
  BOOST_TEST((r.state_of(id) == State::Released && r.size_of(id) == std::pair(2, 2) &&
              r.sampler_of(id) == 0 && r.name_of(id) == "a" && !r.name_of(2)));
}

std::string grey_jpeg(int side, bool progressive) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct state{};
  state.err = jpeg_std_error(&errors);
  jpeg_create_compress(&state);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&state, &bytes, &size);
  std::tie(state.image_width, state.image_height, state.input_components, state.in_color_space) =
      std::tuple(side, 8, 1, JCS_GRAYSCALE);
  jpeg_set_defaults(&state);
  if (progressive) jpeg_simple_progression(&state);
  jpeg_start_compress(&state, TRUE);
  std::vector<unsigned char> row(side, 100);
  for (unsigned char* line = row.data(); state.next_scanline < 8;) jpeg_write_scanlines(&state, &line, 1);
  jpeg_finish_compress(&state);
  jpeg_destroy_compress(&state);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

BOOST_AUTO_TEST_CASE(load_goes_by_the_signature_and_refuses_what_is_damaged_or_too_large) {
  const Folder folder({{"a.png", grey_jpeg(8, false)},
                       {"b.jpg", grey_jpeg(8, true)},
                       {"c.jpg", png_of(1, 1, {100, 100, 100, 255})},
                       {"cut", grey_jpeg(8, false).substr(0, grey_jpeg(8, false).size() - 4)},
                       {"wide", grey_jpeg(8200, false)},
                       {"text", "hello"}});
  Registry r;
  images::MemoryBackend backend(r);
  for (const std::string name : {"a.png", "b.jpg", "c.jpg"}) {
    const Id id = r.load(folder.path(name), name);
    backend.pump();
    CHECK_TEXEL(texel(*backend.pixels(id), 0, 0), 100, 100, 100, 255);
  }
  for (const std::string name : {"cut", "wide", "text"}) BOOST_CHECK_THROW(r.load(folder.path(name)), Error);
}

BOOST_AUTO_TEST_CASE(a_bake_arrives_with_its_maps_green_down_and_missing_ones_neutral) {
  Registry r;
  images::MemoryBackend backend(r, 1024);
  const Id id = images::upload(
      r, "wall", bake_text(tile(8, 8, "  wrap = Mirror\n  Output\n    depth = 1\n    height = V")));
  CHECK_TEXEL(texel(*backend.material(id).albedo, 0, 0), 255, 255, 255, 255);
  backend.pump();
  BOOST_TEST(r.sampler_of(id) == 5);
  CHECK_TEXEL(texel(*backend.material(id).normal, 4, 4), 128, 37, 218, 255);
  CHECK_TEXEL(texel(*backend.material(id).emission, 0, 0), 0, 0, 0, 0);
  r.release("wall_n");
  upload(r, "wall_orm", 2);
  const Id large = upload(r, "large", 16);
  backend.pump();
  CHECK_TEXEL(texel(*backend.material(id).normal, 0, 0), 128, 128, 255, 255);
  CHECK_TEXEL(texel(*backend.material(id).orm, 0, 0), 255, 128, 0, 255);
  CHECK_CONTAINS(r.failure_of(large).value_or(""), "budget");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
