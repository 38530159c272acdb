#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/sql/repair_script.h"

namespace zl {
namespace {

class RepairCommand : public Command {
  Help help() const override {
    return {"repair", "Write the corrected table, and the SQL that applies it",
            "zipperlab-cli repair --table user_link.csv --changes binlog.csv -o fixed.csv --sql fix.sql"};
  }

  void declare(Options options) override {
    options.value("--sql", "PATH", "Write the statements that repair the warehouse's table", sql_);
    options.value("--dialect", "hive|spark|sqlite", "Of those statements (default: hive)", dialect_);
    options.value("--name", "[DB.]TABLE", "The table's name in them (default: user_link)", name_);
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    if (!hasTable()) throw UserError(say("There is no table to repair. Give it with --table."));
    const Dialect& dialect = dialectNamed(dialect_);
    TableOutput output = openOutput();
    std::optional<OutputFile> script = openExtraOutput(sql_);
    const Repair repair = repaired(load());
    const Dataset& dataset = *repair.workspace->dataset;
    const History& history = repair.workspace->history;
    if (script)
      writeRepairScript(dataset, history, history.jobs.back(), dialect, name_ ? name_->toStdString() : SqlNames().table,
                        *script);
    write(tableStream(dataset, history.tableAt(history.lastStep()), output.isFolder()), output);
    tell(planSummary(history, history.jobs.back()));
    return tellUnresolved(dataset, repair.unresolved) ? exitFound : exitDone;
  }

  std::optional<QString> sql_;
  std::optional<QString> dialect_;
  std::optional<QString> name_;
};

}  // namespace

std::unique_ptr<Command> repairCommand() { return std::make_unique<RepairCommand>(); }

}  // namespace zl
