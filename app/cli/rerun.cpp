#include "app/cli/command.h"
#include "app/cli/trace.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/simulator.h"
#include "core/project/exports.h"

namespace zl {
namespace {

class Rerun : public Command {
  Help help() const override {
    return {"rerun", "Rewind a table to before a day, and replay every job from then on",
            "zipperlab-cli rerun --table user_link.csv --changes binlog.csv --corrected fix.csv --from 2019-06-28 -o "
            "fixed.csv"};
  }

  void declare(Options options) override {
    options.value("--from", "DAY", "The first day to run again", from_, true);
    declareOutput(options);
    options.flag("--trace", traceHelp, trace_);
    options.inputs(inputs());
  }

  int run() override {
    if (!hasTable()) throw UserError(say("A rerun starts from an existing table. Give it with --table."));
    const Day from = parseDayOption("from", from_).value_or(Day());
    TableOutput output = openOutput();
    const Dataset dataset = load();
    Schedule schedule = firstRun(dataset, 0);
    appendRerun(schedule, dataset, from);
    noteCorrectionsBefore(from, dataset);
    const History history = watched([&](Progress& progress) { return simulate(dataset, schedule, progress); });
    if (trace_) printTrace(dataset, history, writesToFile() ? stdout : stderr);
    write(tableStream(dataset, history.tableAt(history.lastStep()), output.isFolder()), output);
    return exitDone;
  }

  static void noteCorrectionsBefore(Day from, const Dataset& dataset) {
    for (const auto& file : dataset.files) {
      if (file->edition == 0 || file->days.empty() || *file->days.begin() >= from) continue;
      tell(say("%1 corrects %2, which this rerun leaves as it was. To apply that too, give --from %2.", file->path,
               *file->days.begin()));
    }
  }

  std::optional<QString> from_;
  bool trace_ = false;
};

}  // namespace

std::unique_ptr<Command> rerunCommand() { return std::make_unique<Rerun>(); }

}  // namespace zl
