#include "ui/jobs/job_chips.h"

#include <QFontMetrics>

#include "core/base/words.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

/// How much is given up to fit, from nothing to nearly all.
struct Squeeze {
  bool shortLabels;
  /// Daily jobs further than this from the current one fold by month...
  JobIndex dailyReach;
  /// ...and jobs further than this fold together, whatever their month.
  JobIndex monthReach;
};

constexpr JobIndex any = std::numeric_limits<JobIndex>::max();
constexpr auto squeezes = std::to_array<Squeeze>({{false, any, any},
                                                  {false, 12, any},
                                                  {true, 16, any},
                                                  {true, 11, any},
                                                  {true, 8, 100},
                                                  {true, 6, 70},
                                                  {true, 4, 35},
                                                  {true, 3, 3}});

QString labelOf(const Job& job, bool isCurrent, bool brief) {
  const QString day = shortText(job.day);
  switch (job.kind) {
    case JobKind::Open: return say("table");
    case JobKind::Load: return say("load");
    case JobKind::Daily: return brief && !isCurrent ? day.right(2) : day;
    case JobKind::CloseOut: return brief && !isCurrent ? "◆ " + day : say("◆ %1 close-out", day);
    case JobKind::Rewind: return say("↺ rewind");
    case JobKind::Skipped: return say("✕ %1", day);
    case JobKind::Repair: return say("repair");
  }
  return {};
}

std::vector<JobChip> chipsFor(const History& history, const std::set<Day>& neverFolded, JobIndex current,
                              Squeeze squeeze) {
  const auto distance = [&](JobIndex job) { return std::max(job, current) - std::min(job, current); };
  const auto foldsWithPrevious = [&](JobIndex index) {
    const Job& job = history.jobs[index];
    const Job& previous = history.jobs[index - 1];
    const JobIndex nearest = std::min(distance(index), distance(index - 1));
    if (nearest > squeeze.monthReach) return index > 1 && (job.run == previous.run || squeeze.monthReach < 10);
    const bool standsOut =
        job.rules != previous.rules ||
        (neverFolded.size() <= 3 && (neverFolded.contains(job.day) || neverFolded.contains(previous.day)));
    return nearest > squeeze.dailyReach && !standsOut && job.kind == JobKind::Daily &&
           previous.kind == JobKind::Daily && job.day.civil().day != 1;
  };
  std::vector<JobChip> chips;
  for (JobIndex job = 0; job < history.jobs.size(); ++job) {
    if (job > 0 && foldsWithPrevious(job)) {
      chips.back().last = job;
    } else {
      chips.push_back({job, job, {}, {}});
    }
  }
  const QFontMetrics metrics(boldFont(smallFont()));
  for (JobChip& chip : chips) {
    const Day first = history.jobs[chip.first].day;
    const Day last = history.jobs[chip.last].day;
    if (chip.first == chip.last) {
      chip.label = labelOf(history.jobs[chip.first], chip.first == current, squeeze.shortLabels);
    } else {
      const bool oneMonth = first.firstOfMonth() == last.firstOfMonth();
      chip.label = oneMonth ? say("%1 %2–%3", monthText(first).left(3), first.civil().day, last.civil().day)
                            : say("%1 jobs", chip.last - chip.first + 1);
    }
    chip.rect.setWidth(std::max(metrics.horizontalAdvance(chip.label) + px(14), chip.first == current ? px(84) : 0));
  }
  return chips;
}

}  // namespace

std::vector<JobChip> layOutJobs(const History& history, const std::set<Day>& neverFolded, JobIndex current,
                                const QRectF& area) {
  const double gap = px(3);
  std::vector<JobChip> chips;
  double needed = 0;
  for (const Squeeze squeeze : squeezes) {
    if (squeeze.dailyReach == any && static_cast<double>(history.jobs.size()) * px(30) > area.width()) continue;
    chips = chipsFor(history, neverFolded, current, squeeze);
    needed = 0;
    for (const JobChip& chip : chips) needed += chip.rect.width() + gap;
    if (needed <= area.width()) break;
  }
  const double stretch = std::min(area.width() / needed, 1.5);
  double x = area.left();
  for (JobChip& chip : chips) {
    const double width = (chip.rect.width() + gap) * stretch;
    chip.rect = QRectF(std::round(x), area.top(), std::round(x + width) - std::round(x) - gap, area.height());
    x += width;
  }
  return chips;
}

StepIndex stepAt(const std::vector<JobChip>& chips, const History& history, JobIndex current, double x) {
  const JobChip& chip =
      *std::find_if(chips.begin(), chips.end() - 1, [&](const JobChip& some) { return x <= some.rect.right() + 1; });
  const double share = std::clamp((x - chip.rect.left()) / chip.rect.width(), 0.0, 0.9999);
  const JobIndex index = chip.first + static_cast<JobIndex>(share * (chip.last - chip.first + 1));
  const JobRun& job = history.jobs[index];
  return index == current ? job.firstStep + static_cast<StepIndex>(share * (job.lastStep - job.firstStep + 1))
                          : job.lastStep;
}

}  // namespace zl
