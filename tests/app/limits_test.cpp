#include "tests/support/assets.hpp"
#include "tests/support/extremes.hpp"
#include "tests/support/folder.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_limits)

BOOST_AUTO_TEST_CASE(input_past_each_limit_is_refused_by_name_within_4_gib_and_writes_nothing) {
  for (const Extreme& extreme : past_the_limits()) {
    const Folder folder(extreme.files);
    const Outcome outcome = folder.run(extreme.set_up + "\n" + extreme.command());
    BOOST_TEST(
        (outcome.status == 1 && outcome.err.find(extreme.refusal) != std::string::npos && !folder.has("out")),
        extreme.name << " gave " << outcome.status << ": " << outcome.err.substr(0, 400));
  }
}

BOOST_AUTO_TEST_CASE(awkward_input_below_the_limits_builds_within_4_gib_and_the_same_on_every_target) {
  for (const Extreme& extreme : awkward_but_allowed()) {
    const Folder folder(extreme.files);
    folder.must(extreme.command());
    const Files best = folder.contents("out");
    BOOST_TEST(best.contains("main_n.png"));
    for (const std::string target : {"scalar", "sse4", "avx2"}) {
      folder.must("TILEWRIGHT_SIMD=" + target + " " + extreme.command());
      BOOST_TEST((folder.contents("out") == best), extreme.name << " on " << target);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
