#include "pipeline/tasks/task_graph.hpp"

#include "grammar/diagnostic.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {

TaskGraph::Id TaskGraph::add(std::string asset, double cost, std::function<void()> work,
                             const std::vector<Id>& needs) {
  const Id id = tasks_.size();
  for (const Id needed : needs) tasks_.at(needed).dependants.push_back(id);
  Task& task = tasks_.emplace_back();
  task.asset = std::move(asset);
  task.cost = cost;
  task.work = std::move(work);
  task.waiting_for = needs.size();
  total_cost_ += cost;
  return id;
}

void TaskGraph::run() {
  share_ = Portion::take_rest();
  std::vector<Id> ready;
  for (Id id = 0; id < tasks_.size(); ++id) {
    if (tasks_[id].waiting_for == 0) ready.push_back(id);
  }
  run_all(ready);
}

void TaskGraph::run_all(const std::vector<Id>& ready) {
  parallel_for(ready.size(), [&](std::size_t i) {
    const Task& task = tasks_[ready[i]];
    run_one(task);
    std::vector<Id> freed;
    for (const Id dependant : task.dependants) {
      if (--tasks_[dependant].waiting_for == 0) freed.push_back(dependant);
    }
    run_all(freed);
  });
}

void TaskGraph::run_one(const Task& task) const try {
  const Meter::Activity activity(share_.meter, task.asset);
  const Portion portion(share_.meter, total_cost_ > 0 ? share_.amount * task.cost / total_cost_ : 0);
  task.work();
} catch (const std::bad_alloc&) {
  throw Error("out of memory for " + task.asset + "; smaller images or fewer threads need less");
}

}  // namespace tilewright
