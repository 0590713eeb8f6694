#include "runtime/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>

namespace tilewright {
namespace {

thread_local std::stop_token current_stop;

}  // namespace

StopScope::StopScope(std::stop_token token) : outer_(std::exchange(current_stop, std::move(token))) {}
StopScope::~StopScope() { current_stop = std::move(outer_); }

void set_thread_count(int count) { omp_set_num_threads(count); }
int thread_count() { return omp_in_parallel() != 0 ? omp_get_num_threads() : omp_get_max_threads(); }

void parallel_workers(std::size_t count, const std::function<void(Tickets&)>& worker) {
  Tickets tickets(count, count > 0 ? Portion::take_rest() : Portion::Share{});
  const std::size_t workers = std::min(count, static_cast<std::size_t>(thread_count()));
  const std::stop_token stop = current_stop;
  const std::stop_callback on_stop(stop, [&tickets] { tickets.cancel(); });
  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto guarded = [&] {
    try {
      const StopScope inherited(stop);
      const Portion counted_by_tickets(nullptr, 0);
      worker(tickets);
    } catch (...) {
      tickets.cancel();
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
    }
  };
  if (workers <= 1) {
    guarded();
  } else if (omp_in_parallel() != 0) {
#pragma omp taskloop num_tasks(workers) shared(guarded)
    for (std::size_t i = 0; i < workers; ++i) guarded();
  } else {
#pragma omp parallel shared(guarded)
    guarded();
  }
  if (failure) std::rethrow_exception(failure);
  if (stop.stop_requested()) throw Stopped();
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  const Portion::Share share = count > 0 ? Portion::take_rest() : Portion::Share{};
  parallel_workers(count, [&](Tickets& tickets) {
    while (const std::optional<std::size_t> index = tickets.next()) {
      const Portion item(share.meter, share.amount / static_cast<double>(count));
      body(*index);
    }
  });
}

}  // namespace tilewright
