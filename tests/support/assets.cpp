#include "tests/support/assets.hpp"
#include "pipeline/assets/compile_assets.hpp"

#include <fmt/format.h>

namespace tilewright::test {
namespace {

std::string main_of(const Files& files) { return files.lower_bound("main.")->first; }

Diagnostics diagnose(const Files& files) {
  Baker baker(memory_reader(files));
  Project& project = baker.project();
  Report report;
  for (const Asset& asset : project.open(main_of(files), report)->assets)
    compile_asset({&baker, asset}, {}, report);
  return report.diagnostics;
}

}  // namespace

Compilation compile_files(const Files& files, const Options& options) {
  Baker baker(memory_reader(files));
  Project& project = baker.project();
  Report report;
  const Document* document = project.open(main_of(files), report);
  BOOST_TEST_REQUIRE(!document->assets.empty(), report.diagnostics.format());
  return baker.compile(document->assets.front(), options);
}

Bake bake_files(const Files& files, const Options& options) {
  return Baker(memory_reader(files)).bake(compile_files(files, options));
}
Bake bake_text(const std::string& recipe, const Options& options) {
  return bake_files({{"main.recipe", recipe}}, options);
}

Image picture_of(const Files& files, Options options) {
  options.usages = {Usage::Picture};
  return bake_files(files, options).images.at(Usage::Picture)->to_rgba8();
}

std::string tile(int width, int height, const std::string& members) {
  return fmt::format("Tile\n  size = I2({}, {})\n{}\n", width, height, members);
}

std::vector<double> values_of(const Image& image) {
  std::vector<double> values;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      values.push_back(image.format() == Format::F32      ? image.row<float>(y)[x]
                       : image.format() == Format::Gray16 ? image.row<std::uint16_t>(y)[x] / 65535.0
                                                          : image.rgba(x, y)[0] / 255.0);
    }
  }
  return values;
}

std::vector<double> heights(int width, int height, const std::string& members) {
  return values_of(*bake_text(tile(width, height, members), {.usages = {Usage::Height}}).find(Usage::Height));
}

std::vector<std::string> problems(const Files& files) {
  std::vector<std::string> found;
  for (const Diagnostic& d : diagnose(files).sorted())
    found.push_back(fmt::format("{} {}:{}:{}", d.code_name(), d.file, d.line, d.column));
  return found;
}

std::vector<std::string> problems(const std::string& recipe) {
  std::vector<std::string> found;
  for (const Diagnostic& d : diagnose({{"main.recipe", recipe}}).sorted())
    found.push_back(fmt::format("{} {}:{}", d.code_name(), d.line, d.column));
  return found;
}

std::string messages(const Files& files) { return diagnose(files).format(); }

std::vector<float> evaluate(int width, int height, const std::function<ir::Value(const ir::Canvas&)>& make,
                            bool optimise) {
  ir::Builder builder(optimise);
  const ir::Canvas canvas(builder, width, height, Wrap::Repeat);
  const std::array roots{canvas.plane(make(canvas)).id};
  const Plan plan = make_plan(builder.nodes(), roots, 0);
  const auto image = Evaluator(plan).run().outputs[0];
  return {image->row<float>(0), image->row<float>(height)};
}

boost::test_tools::predicate_result contains(std::string_view text, std::string_view part) {
  boost::test_tools::predicate_result result(text.find(part) != std::string_view::npos);
  result.message() << "in:\n" << text;
  return result;
}

Texel texel(const Image& image, int x, int y) {
  const auto bytes = image.rgba(x, y);
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

Texel texel(const Bake& bake, Usage usage, int x, int y) { return texel(*bake.images.at(usage), x, y); }

int distance(Texel a, Texel b) {
  return std::max(
      {std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2]), std::abs(a[3] - b[3])});
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  BOOST_TEST_REQUIRE(a.size() == b.size());
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    largest = std::isnan(a[i] - b[i]) ? 1e9 : std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

Image rolled(const Image& image, int dx, int dy) {
  Image result(image.format(), image.width(), image.height());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      result.paste(image.crop({x, y, 1, 1}), (x + dx) % image.width(), (y + dy) % image.height());
  }
  return result;
}

}  // namespace tilewright::test
