#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/log/log_table.h"

namespace zl {
namespace {

class Changes : public Command {
  Help help() const override {
    return {"changes", "Write a log's changes as a plain table",
            "zipperlab-cli changes --changes binlog/ --source-table shop.user --schema user.sql --time-zone +08:00 -o "
            "log.csv"};
  }

  void declare(Options options) override {
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    TableOutput output = openOutput();
    const Dataset dataset = load();
    if (!dataset.has(Role::Changes)) throw UserError(say("There is nothing to read. Give a log with --changes."));
    write(changesStream(dataset, progress()), output);
    return exitDone;
  }
};

}  // namespace

std::unique_ptr<Command> changesCommand() { return std::make_unique<Changes>(); }

}  // namespace zl
