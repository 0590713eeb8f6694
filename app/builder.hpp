#pragma once
#include "app/cache/record.hpp"
#include "app/output/staging.hpp"
#include "app/work_list.hpp"
#include "geometry/export/target.hpp"

namespace tilewright::app {

/// Stages the files of each work whose record has none, and fills that record in. Returns how many those are.
/// With `--part-of`, the records of surfaces that are no input are dropped instead.
std::size_t build_assets(Session& session, const std::deque<Work>& list,
                         std::map<std::string, AssetRecord>& records, Staging& staging);

}  // namespace tilewright::app
