#include "ui/partitions/matrix_grid.h"

#include <cmath>

namespace zl {
namespace {

/// `shift` is how many days before a date its month is looked up.
std::vector<Band> bandsOf(const std::set<Day>& days, int shift, const std::set<Day>& unfolded) {
  constexpr std::size_t daysThatNeedNoFolding = 14;
  constexpr int daysThatFoldByMonth = 2 * 366;
  std::vector<Band> bands;
  DayRange dates;
  for (const Day day : days) {
    if (day.isPlausible()) dates.include(day);
  }
  const bool foldsYears = !dates.empty() && dates.last - dates.first > daysThatFoldByMonth;
  const auto isNear = [&](Day month) {
    return std::ranges::any_of(unfolded, [&](Day open) { return open.civil().year == month.civil().year; });
  };
  for (const Day day : days) {
    if (day == Partition::anyClose) {
      bands.push_back({{day, day}, Day::unreadable(0)});
      continue;
    }
    const Day month = day.isDate() ? (day - shift).firstOfMonth() : (day.isOpen() ? Day::open() : Day::unreadable(0));
    const bool folds = !day.isDate() || (days.size() > daysThatNeedNoFolding && !unfolded.contains(month));
    const bool joins =
        folds && !bands.empty() &&
        (bands.back().month == month || (foldsYears && day.isDate() && bands.back().month.isDate() && !isNear(month) &&
                                         bands.back().month.civil().year == month.civil().year));
    if (joins) {
      bands.back().days.last = day;
    } else {
      bands.push_back({{day, day}, month});
    }
  }
  return bands;
}

std::size_t bandOf(const std::vector<Band>& bands, Day day) {
  const auto found = std::ranges::lower_bound(bands, day, {}, [](const Band& band) { return band.days.last; });
  return std::min(static_cast<std::size_t>(found - bands.begin()), bands.size() - 1);
}

}  // namespace

MatrixGrid::MatrixGrid(const History& history, StepIndex cursor, const std::vector<std::uint32_t>& sizes,
                       const std::set<Day>& unfolded) {
  // The bands cover the whole job, so that cells keep their places from one of its steps to the next.
  const JobRun& job = history.jobAt(cursor);
  std::set<Day> starts;
  std::set<Day> ends{Day::open()};
  // There may be half a million partitions but few days, so each day is looked up in the sets only now and then.
  std::vector<Partition> lastSeen(4096, {Day::open(1), Day::open()});
  const auto include = [&](PartitionId id) {
    const Partition partition = history.partitions[id];
    const auto seen = [&](Day day) -> Partition& {
      return lastSeen[static_cast<std::size_t>(day.number()) % lastSeen.size()];
    };
    if (std::exchange(seen(partition.start).start, partition.start) != partition.start) starts.insert(partition.start);
    if (std::exchange(seen(partition.end).end, partition.end) != partition.end) ends.insert(partition.end);
  };
  for (PartitionId partition = 0; partition < sizes.size(); ++partition) {
    if (sizes[partition] > 0) include(partition);
  }
  for (StepIndex step = job.firstStep; step <= job.lastStep; ++step) {
    for (const PartitionChange& change : history.steps[step].partitions) include(change.partition);
  }
  starts_ = bandsOf(starts, 0, unfolded);
  ends_ = bandsOf(ends, 1, unfolded);
  cells_.resize(starts_.size() * ends_.size());

  for (PartitionId partition = 0; partition < sizes.size(); ++partition) {
    if (sizes[partition] == 0) continue;
    MatrixCell& cell = cellOf(history.partitions[partition]);
    cell.rows += sizes[partition];
    ++cell.partitions;
    fewestRows_ = std::min(fewestRows_, cell.rows);
    mostRows_ = std::max(mostRows_, cell.rows);
  }
  for (const PartitionChange& change : history.steps[cursor].partitions) {
    MatrixCell& cell = cellOf(history.partitions[change.partition]);
    if (change.rowsAfter == 0) cell.droppedRows += change.rowsBefore;
    if (change.rowsAfter > 0 && job.kind != JobKind::Open) cell.written = true;
  }
}

double MatrixGrid::heatOf(const MatrixCell& cell) const {
  const auto ratio = [&](std::size_t rows) {
    return std::log(static_cast<double>(std::max(rows, fewestRows_)) / static_cast<double>(fewestRows_));
  };
  return ratio(cell.rows) / std::max(ratio(mostRows_), 2.0);
}

std::size_t MatrixGrid::rowOf(Day start) const { return bandOf(starts_, start); }

std::size_t MatrixGrid::columnOf(Day end) const { return bandOf(ends_, end); }

}  // namespace zl
