#include "app/cli/command.h"
#include "app/cli/trace.h"
#include "core/engine/mistaken_run.h"
#include "core/engine/simulator.h"
#include "core/project/exports.h"

namespace zl {
namespace {

class Simulate : public Command {
  Help help() const override {
    return {"simulate", "Run the load and every job, and write the table that they leave",
            "zipperlab-cli simulate --dimension users.csv --changes binlog.csv --trace -o user_link.csv"};
  }

  void declare(Options options) override {
    declareOutput(options);
    options.values("--mistake", "NAME[@DAY]",
                   "Make a mistake in every job that it fits, or on one day; may be repeated", mistakes_);
    options.flag("--trace", traceHelp, trace_);
    options.inputs(inputs(), false);
  }

  int run() override {
    TableOutput output = openOutput();
    const Mistakes mistakes = parseMistakes(mistakes_);
    const Dataset dataset = load();
    const History history = simulate(dataset, mistakenRun(dataset, mistakes), progress());
    if (trace_) printTrace(dataset, history, writesToFile() ? stdout : stderr);
    write(tableStream(dataset, history.tableAt(history.lastStep()), output.isFolder()), output);
    return exitDone;
  }

  QStringList mistakes_;
  bool trace_ = false;
};

}  // namespace

std::unique_ptr<Command> simulateCommand() { return std::make_unique<Simulate>(); }

}  // namespace zl
