#include "pipeline/tasks/task_graph.hpp"

#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(pipeline_task_graph)

BOOST_AUTO_TEST_CASE(each_task_runs_once_and_after_all_that_it_needs) {
  Random random(21);
  for (int round = 0; round < 50; ++round) {
    const int count = random.between(1, 60);
    std::vector<std::atomic<int>> runs(count);
    std::atomic<int> early = 0;
    TaskGraph tasks;
    for (int id = 0; id < count; ++id) {
      std::vector<TaskGraph::Id> needs(id == 0 ? 0 : random.between(0, 4));
      for (TaskGraph::Id& need : needs) need = random.between(0, id - 1);
      const auto work = [&, id, needs] {
        for (const TaskGraph::Id need : needs) early += runs[need] == 0 ? 1 : 0;
        ++runs[id];
      };
      tasks.add("a", random.real(1, 9), work, needs);
    }
    Meter meter;
    const Portion whole(&meter, 1);
    tasks.run();
    BOOST_TEST(early == 0);
    BOOST_TEST(std::ranges::all_of(runs, [](int times) { return times == 1; }));
    CHECK_NEAR(meter.done(), 1, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(what_needs_a_failed_task_never_runs) {
  TaskGraph tasks;
  bool ran = false;
  const TaskGraph::Id failing = tasks.add("a", 1, [] { throw Error("no"); });
  tasks.add("b", 1, [&ran] { ran = true; }, {failing});
  BOOST_CHECK_THROW(tasks.run(), Error);
  BOOST_TEST(!ran);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
