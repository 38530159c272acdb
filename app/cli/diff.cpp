#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/row_list.h"
#include "core/report/diff_report.h"

namespace zl {
namespace {

class DiffCommand : public Command {
  Help help() const override {
    return {"diff", "Compare two zipper tables by row, cell and partition",
            "zipperlab-cli diff user_link.csv fixed.csv -o differences.csv"};
  }

  void declare(Options options) override {
    options.value("before", "PATH", "One table, unless --project gives it", inputs().table);
    options.value("after", "PATH", "The other", inputs().otherTable);
    declareOutput(options);
    options.inputs(inputs(), false);
  }

  int run() override {
    if (inputs().project && !inputs().otherTable) inputs().otherTable = std::exchange(inputs().table, std::nullopt);
    if (!hasTable() || !inputs().otherTable) throw UserError(say("Give the two tables to compare."));
    const bool writesRows = writesToFile() || asksForTable();
    TableOutput output = openOutput();
    auto workspace = std::make_shared<Workspace>();
    workspace->dataset = std::make_shared<const Dataset>(load());
    const Dataset& dataset = *workspace->dataset;
    Diff diff = diffTables(dataset.storedTable(), dataset.otherTable(), dataset, progress());
    const bool differs = !diff.rows.empty();
    if (writesToFile() || !writesRows) OutputFile({}, {}).write(diffText(dataset, diff).toStdString());
    if (writesRows) write(RowList(workspace, RowKind::TableDiff, std::move(diff.rows)).stream(), output);
    return differs ? exitFound : exitDone;
  }
};

}  // namespace

std::unique_ptr<Command> diffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace zl
