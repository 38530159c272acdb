#include "app/cli/command.h"
#include "core/engine/fold.h"
#include "core/project/exports.h"

namespace zl {
namespace {

class Build : public Command {
  Help help() const override {
    return {"build", "Write the correct zipper table of a dimension and its log",
            "zipperlab-cli build --dimension users.csv --changes binlog.csv -o user_link.csv"};
  }

  void declare(Options options) override {
    declareOutput(options);
    options.inputs(inputs(), false);
  }

  int run() override {
    TableOutput output = openOutput();
    const Dataset dataset = load();
    write(tableStream(dataset, builtTable(dataset), output.isFolder()), output);
    return exitDone;
  }
};

}  // namespace

std::unique_ptr<Command> buildCommand() { return std::make_unique<Build>(); }

}  // namespace zl
