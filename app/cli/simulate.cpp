#include "app/cli/command.h"

#include <QFileInfo>
#include "app/cli/trace.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/mistaken_run.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/project/file/project_file.h"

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
    options.value("--save", "FILE.zlab", "Also save a project, which the window opens at the last job", save_);
    options.flag("--trace", traceHelp, trace_);
    options.inputs(inputs(), false);
  }

  int run() override {
    TableOutput output = openOutput();
    const Mistakes mistakes = parseMistakes(mistakes_);
    if (save_ && QFileInfo(*save_).absoluteFilePath() == QFileInfo(outputPath()).absoluteFilePath())
      throw UserError(*save_, 0, say("two outputs have this name. Give each its own."));
    if (save_) refuseIfInput(*save_, inputs().allPaths());
    const SharedWorkspace workspace = runAll(mistakes);
    const Dataset& dataset = *workspace->dataset;
    const History& history = workspace->history;
    if (save_) saveProject({workspace, history.lastStep()}, *save_, progress());
    if (trace_) printTrace(dataset, history, writesToFile() ? stdout : stderr);
    write(tableStream(dataset, history.tableAt(history.lastStep()), output.isFolder()), output);
    return exitDone;
  }

  SharedWorkspace runAll(const Mistakes& mistakes) {
    if (inputs().project) {
      const SharedWorkspace saved = openOnlyProject().workspace;
      return mistakes.empty() ? saved : withMistakes(*saved, mistakes, progress());
    }
    Workspace planned{inputs(), std::make_shared<const Dataset>(load())};
    planned.schedule = mistakenRun(*planned.dataset, planned.mistakes = mistakes);
    return watched([&](Progress& progress) { return runJobs(std::move(planned), progress); });
  }

  std::optional<QString> save_;
  QStringList mistakes_;
  bool trace_ = false;
};

}  // namespace

std::unique_ptr<Command> simulateCommand() { return std::make_unique<Simulate>(); }

}  // namespace zl
