#include "app/cli/trace.h"

#include "core/base/words.h"
#include "core/engine/narration.h"

namespace zl {

void printTrace(const Dataset& dataset, const History& history, std::FILE* out) {
  for (const JobRun& job : history.jobs) {
    QStringList lines{job.kind == JobKind::CloseOut ? say("%1 (%2)", jobTitle(job), job.day) : jobTitle(job)};
    if (!job.rules.isCorrect()) lines.back() = say("%1, with %2", lines.back(), job.rules.names());
    for (StepIndex step = job.firstStep; step <= job.lastStep; ++step) {
      lines << say("  %1. %2", step - job.firstStep + 1, stepReport(dataset, history, step));
      if (job.kind == JobKind::Open) continue;
      for (const PartitionChange& change : history.steps[step].partitions) {
        lines << say("       %1 %2  %3 -> %4", change.rowsAfter == 0 ? say("drop ") : say("write"),
                     dataset.conventions.folder(history.partitions[change.partition]), change.rowsBefore,
                     rowsText(change.rowsAfter));
      }
    }
    std::fputs((lines.join(u'\n') + u'\n').toUtf8().constData(), out);
  }
}

}  // namespace zl
