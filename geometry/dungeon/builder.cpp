#include "geometry/dungeon/builder.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/dungeon/loops.hpp"

namespace tilewright::dungeon {
namespace {

using Mark = Dungeon::Mark;

int depth_at(const Port& port, const std::vector<int>& depths) {
  return port.rooms[1] < 0 ? depths[port.rooms[0]] : std::min(depths[port.rooms[0]], depths[port.rooms[1]]);
}

}  // namespace

std::optional<Misfit> Builder::build(const Schedule& schedule) {
  auto rooms = static_cast<double>(schedule.farthest.size());
  int loops = 0;
  for (int storey = 0; storey < brief_.storeys; ++storey) {
    const auto first = static_cast<int>(dungeon().rooms.size());
    for (const Wanted& room : schedule.storeys[storey]) {
      if (dungeon().rooms.empty() ? add_first(room) : add(room, storey)) continue;
      if (room.is_needed || work_ < 0) return Misfit{Misfit::Kind::Room, room.rule};
      ++flaws_;
    }
    rooms += static_cast<double>(schedule.storeys[storey].size());
    if (failures_ < 3) keep_dead_ends(first);
    loops += add_loops(board_, first_port_, static_cast<int>(std::lround(rooms * brief_.loops)) - loops);
    if (storey + 1 < brief_.storeys && !add_stair(storey, 9) && !add_stair(storey, 3))
      return Misfit{Misfit::Kind::Stairs};
  }
  for (const Wanted& room : schedule.farthest) {
    if (!add_farthest(room) && room.is_needed) return Misfit{Misfit::Kind::Room, room.rule};
  }
  // A stair must lead somewhere.
  if (brief_.storeys > 1 && board_.ports[first_port_].is_free) return Misfit{Misfit::Kind::Stairs};
  flaws_ += static_cast<int>(std::lround(rooms * brief_.loops)) - loops;
  return std::nullopt;
}

void Builder::keep_dead_ends(int first) {
  const std::vector<Dungeon::Room>& rooms = dungeon().rooms;
  std::vector<int> ends;
  for (int room = first + 1; room < std::ssize(rooms); ++room) {
    if (rooms[room].doorways == 1 && !brief_.rules[rooms[room].rule].is_leaf()) ends.push_back(room);
  }
  // Small rooms make the best ones.
  std::ranges::stable_sort(ends, {}, [&rooms](int room) { return rooms[room].pose->cells.size(); });
  ends.resize(std::min(ends.size(), (rooms.size() - first + 1) / 6));
  std::vector<bool> is_kept(rooms.size());
  for (const int room : ends) is_kept[room] = true;
  for (Port& port : std::span(board_.ports).subspan(first_port_))
    port.is_free = port.is_free && !(port.is_exit && is_kept[port.rooms[0]]);
}

bool Builder::add_first(const Wanted& room) {
  const std::vector<Shape>& shapes = brief_.rules[room.rule].shapes;
  for (int sample = 0; sample < 64; ++sample) {
    const Shape& shape = shapes[(room.shape + sample / 16) % shapes.size()];
    const Pose& pose = shape.poses[dice_.below(shape.poses.size())];
    Step low = pose.cells[0];
    Step high = low;
    for (const Step cell : pose.cells) {
      low = {std::min(low.x, cell.x), std::min(low.z, cell.z)};
      high = {std::max(high.x, cell.x), std::max(high.z, cell.z)};
    }
    work_ -= std::ssize(pose.cells);
    const Step slack = brief_.size - (high - low) - Step{1, 1};
    if (std::min(slack.x, slack.z) < 0) continue;
    // Near the middle, unless space is short.
    const auto along = [this](int spare) {
      return failures_ < 3 ? (dice_.between(0, spare) + dice_.between(0, spare) + spare) / 4
                           : dice_.between(0, spare);
    };
    board_.add_room(room.rule, 0, shape, pose, Step{along(slack.x), along(slack.z)} - low);
    heart_ = dungeon().rooms[0].at + pose.cells[pose.cells.size() / 2];
    for (int port = 0; port < std::ssize(board_.ports); ++port) frontier_.push_back({port, 0});
    return true;
  }
  return false;
}

Route Builder::random_route(const Port& port, bool is_last) {
  Route route = Route::from(port);
  // After a failure there may be no exits to spare, and a corridor needs some length to branch.
  const int least = is_last ? 0 : std::min(failures_ % 4, 3);
  const int most = 3 + std::min(failures_, 6);
  const int heading = port.exit.heading;
  for (int step = dice_.between(least, most); step > 0; --step) route.extend(heading);
  if (dice_.below(3) != 0) return route;
  const int turned = (heading + 1 + 2 * dice_.below(2)) % 4;
  for (int step = dice_.between(1, most); step > 0; --step) route.extend(turned);
  if (dice_.below(2) == 0) route.extend(heading);
  return route;
}

int Builder::score_of(const Fit& fit, Step at) const {
  constexpr int kSight = 7;
  const Port& port = board_.ports[fit.port];
  int touching = 0;
  for (const Step cell : fit.pose->rim) {
    const bool is_inside = CellArea{{}, brief_.size}.contains(at + cell);
    touching += is_inside && board_.at(port.storey, at + cell).kind != Board::Kind::Free ? 1 : 0;
  }
  int score =
      100 * touching / static_cast<int>(fit.pose->rim.size()) - 3 * static_cast<int>(fit.route.cells.size());
  // A path that curls round leaves short ways across it.
  const Step off = at + fit.pose->cells[fit.pose->cells.size() / 2] - heart_;
  score -= 2 * (std::abs(off.x) + std::abs(off.z));
  // Each other exit should face a port, which makes a loop, or at least have room before it.
  for (const Exit& exit : fit.pose->exits) {
    if (&exit == &fit.pose->exits[fit.exit]) continue;
    Board::Cell seen;
    int gap = 0;
    while (seen.kind == Board::Kind::Free && gap < kSight)
      seen = board_.at(port.storey, at + exit.cell + kHeadings.at(exit.heading) * ++gap);
    const bool faces_port = seen.kind == Board::Kind::Corridor ||
                            (seen.kind == Board::Kind::Port && board_.ports[seen.port].is_free &&
                             board_.ports[seen.port].exit.heading == (exit.heading + 2) % 4);
    score += faces_port && brief_.loops > 0 ? 22 : gap == 1 ? -14 : 0;
  }
  return score;
}

void Builder::try_port(int port, const Shape& shape, int samples, std::optional<Fit>& best) {
  constexpr std::int64_t kWorkOfSample = 30;
  const Port& from = board_.ports[port];
  if (!from.is_free || board_.at(from.storey, Route::from(from).end.cell).kind != Board::Kind::Free) return;
  for (int sample = 0; sample < samples; ++sample) {
    work_ -= kWorkOfSample;
    Fit fit{0, port, random_route(from, false), &shape};
    // Whichever exit is taken, one of each four turns has it face the corridor.
    fit.exit = dice_.below(shape.poses[0].exits.size());
    const auto poses = std::span(shape.poses).subspan(std::size_t{4} * dice_.below(2), 4);
    fit.pose = &*std::ranges::find(poses, (fit.route.end.heading + 2) % 4,
                                   [&fit](const Pose& pose) { return pose.exits[fit.exit].heading; });
    const Step at = fit.route.end.cell - fit.pose->exits[fit.exit].cell;
    if (!board_.are_free(board_.reach_of(from.storey, shape), fit.pose->cells, at) ||
        !board_.can_dig(from, fit.route))
      continue;
    const auto is_in_room = [&](Step cell) { return std::ranges::count(fit.pose->cells, cell - at) != 0; };
    fit.score = score_of(fit, at) + dice_.below(8);
    if ((!best || fit.score > best->score) && std::ranges::none_of(fit.route.cells, is_in_room))
      best = std::move(fit);
  }
}

void Builder::commit(const Fit& fit, int rule) {
  const auto first = static_cast<int>(board_.ports.size());
  const int room = board_.add_room(rule, board_.ports[fit.port].storey, *fit.shape, *fit.pose,
                                   fit.route.end.cell - fit.pose->exits[fit.exit].cell);
  for (int port = first; port < std::ssize(board_.ports); ++port) frontier_.push_back({port, 0});
  // A short passage has one door.
  board_.open(fit.port, fit.route.cells.size() > 2 ? Mark::Kind::Door : Mark::Kind::Opening);
  board_.open(first + static_cast<int>(fit.exit),
              brief_.rules[rule].is_locked ? Mark::Kind::Gate : Mark::Kind::Door);
  board_.dig(fit.port, fit.route, {room, -1}, false);
}

bool Builder::try_every_shape(int port, const Wanted& room) {
  const std::vector<Shape>& shapes = brief_.rules[room.rule].shapes;
  std::optional<Fit> best;
  for (std::size_t i = 0; i < shapes.size() && !best && work_ > 0; ++i)
    try_port(port, shapes[(room.shape + i) % shapes.size()], 24, best);
  if (best) commit(*best, room.rule);
  return best.has_value();
}

bool Builder::add(const Wanted& room, int storey) {
  constexpr int kSamples = 12;
  constexpr int kPortsCompared = 4;
  const Shape& shape = brief_.rules[room.rule].shapes[room.shape];
  std::optional<Fit> best;
  const int last = static_cast<int>(dungeon().rooms.size()) - 1;
  for (auto each = frontier_.rbegin(); room.is_on_path && each != frontier_.rend(); ++each) {
    if (board_.ports[(*each)[0]].rooms[0] == last) try_port((*each)[0], shape, kSamples, best);
  }
  for (int tried = best ? kPortsCompared : 0;
       !frontier_.empty() && (!best || tried < kPortsCompared) && tried < 64; ++tried) {
    // The older of two, so that the level fills in before it spreads.
    const int first = dice_.below(frontier_.size());
    auto& [port, failed] = frontier_[std::min(first, dice_.below(frontier_.size()))];
    std::optional<Fit> own;
    try_port(port, shape, kSamples, own);
    failed += own ? 0 : board_.ports[port].is_free ? 1 : 3;
    if (own && (!best || own->score > best->score)) best = std::move(own);
    if (failed < 3) continue;
    std::tie(port, failed) = std::tuple(frontier_.back()[0], frontier_.back()[1]);
    frontier_.pop_back();
  }
  if (best) {
    commit(*best, room.rule);
    return true;
  }
  // Any shape at any port, of the newest first. A room that is not needed does not get a long search.
  const int end =
      room.is_needed ? first_port_ : std::max(first_port_, static_cast<int>(board_.ports.size()) - 200);
  for (int port = static_cast<int>(board_.ports.size()) - 1; port >= end && work_ > 0; --port) {
    --work_;
    if (board_.ports[port].storey == storey && try_every_shape(port, room)) return true;
  }
  return false;
}

std::vector<int> Builder::deepest_ports(std::optional<int> storey, const std::vector<int>& depths) {
  std::vector<int> ports;
  for (int port = storey ? first_port_ : 0; port < std::ssize(board_.ports); ++port) {
    if (board_.ports[port].is_free) ports.push_back(port);
  }
  work_ -= 8 * std::ssize(ports) + std::ssize(depths);
  dice_.shuffle(ports);
  std::ranges::stable_sort(ports, std::greater(), [&](int port) {
    return std::pair(depth_at(board_.ports[port], depths), board_.ports[port].is_exit);
  });
  return ports;
}

bool Builder::add_farthest(const Wanted& room) {
  const std::vector<int> depths = dungeon().depths(brief_.rules[room.rule].farthest_from);
  int deepest = 0;
  for (std::size_t i = 0; i < depths.size(); ++i)
    deepest = brief_.rules[dungeon().rooms[i].rule].farthest_from ? deepest : std::max(deepest, depths[i]);
  std::vector<int> ports = deepest_ports(std::nullopt, depths);
  if (brief_.storeys > 1 && board_.ports[first_port_].is_free) ports.assign(1, first_port_);
  for (const int port : ports) {
    if (work_ < 0 || !try_every_shape(port, room)) continue;
    // That counts for more than a loop.
    flaws_ += 4 * std::max(0, deepest - depth_at(board_.ports[port], depths) - 1);
    return true;
  }
  ++flaws_;
  return false;
}

bool Builder::add_stair(int storey, int landing) {
  const int length = brief_.stair_length;
  const int lower = brief_.descends ? storey + 1 : storey;
  const int upper = brief_.descends ? storey : storey + 1;
  for (const int port : deepest_ports(storey, dungeon().depths())) {
    for (int sample = 0; sample < 8 && work_ > 0; ++sample) {
      const Port from = board_.ports[port];
      const Route route = random_route(from, true);
      // From the route's end: a doorway, the run and another doorway, with a wall on each side.
      const Step ahead = kHeadings.at(route.end.heading);
      const Step side{ahead.z, ahead.x};
      std::vector<Step> cells;
      CellArea{{0, -1}, {length + 2, 3}}.for_each(
          [&](Step own) { cells.push_back(route.end.cell + ahead * own.x + side * own.z); });
      std::vector<Step> beyond;
      CellArea{{length + 2, -landing / 2}, {landing + 1, landing}}.for_each(
          [&](Step own) { beyond.push_back(route.end.cell + ahead * own.x + side * own.z); });
      work_ -= std::ssize(cells);
      if (!board_.are_free({storey, storey + 1}, cells, {}) ||
          !board_.are_free({storey + 1, storey + 1}, beyond, {}) || !board_.can_dig(from, route))
        continue;
      const Step far = route.end.cell + ahead * (length + 1);
      board_.fill({storey, storey + 1}, cells, {});
      board_.open(port, Mark::Kind::Opening);
      board_.dig(port, route, {-1, -1}, false);
      dungeon().marks.push_back({Mark::Kind::Opening, storey, route.end.cell});
      dungeon().marks.push_back({Mark::Kind::Opening, storey + 1, far});
      dungeon().stairs.push_back({lower, upper, brief_.descends ? far - ahead : route.end.cell + ahead,
                                  (route.end.heading + (brief_.descends ? 2 : 0)) % 4});
      first_port_ = static_cast<int>(board_.ports.size());
      board_.ports.push_back({storey + 1, {far, route.end.heading}, from.rooms, false});
      frontier_.assign(1, {first_port_, 0});
      heart_ = far + ahead * landing;
      return true;
    }
  }
  return false;
}

}  // namespace tilewright::dungeon
