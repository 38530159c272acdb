#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/exports.h"

namespace zl {
namespace {

class Convert : public Command {
  Help help() const override {
    return {"convert", "Write a table's rows, sound or not, in another format or convention",
            "zipperlab-cli convert --table warehouse/user_link --to-layout continuous -o user_link.parquet"};
  }

  void declare(Options options) override {
    options.value("--to-layout", "monthly|continuous", "Cut rows at each 1st, or join what was cut", layout_);
    options.value("--to-end-date", "exclusive|inclusive", "Move the end of each closed row", endDate_);
    options.value("--to-open-end", "TEXT", "The new end of an open row, or 'null'", openEnd_);
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    if (!hasTable()) throw UserError(say("There is no table to convert. Give it with --table."));
    const Conversion conversion{parseLayout("to-layout", layout_), parseEndDate("to-end-date", endDate_),
                                parseOpenEnd(openEnd_)};
    TableOutput output = openOutput();
    const Dataset dataset = load();
    write(convertedStream(dataset, dataset.storedTable(), dataset.tableThrough(), conversion, output.isFolder()),
          output);
    return exitDone;
  }

  std::optional<QString> layout_;
  std::optional<QString> endDate_;
  std::optional<QString> openEnd_;
};

}  // namespace

std::unique_ptr<Command> convertCommand() { return std::make_unique<Convert>(); }

}  // namespace zl
