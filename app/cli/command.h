#pragma once

#include <memory>

#include "app/cli/progress_line.h"
#include "app/options.h"
#include "core/base/progress.h"
#include "core/io/write/table_output.h"
#include "core/model/dataset.h"

namespace zl {

struct Audit;
struct Project;
struct Repair;

/// One subcommand. `run` returns the exit status, or throws UserError.
class Command {
 public:
  struct Help {
    const char* name;
    const char* summary;
    const char* example;
  };

  virtual ~Command() = default;
  virtual Help help() const = 0;
  virtual void declare(Options options) = 0;
  virtual int run() = 0;
  Progress& progress() { return progress_; }

 protected:
  void declareOutput(Options options);
  bool writesToFile() const { return outputPath_.has_value(); }
  QString outputPath() const { return outputPath_.value_or(QString()); }
  Format outputFormat() const { return chooseFormat(outputPath(), format_); }
  /// Call it before the work, so that a bad path is reported at once.
  TableOutput openOutput() const;
  /// For a report, unless the options ask for a format of tables.
  bool asksForTable() const { return format_ || formatOfPath(outputPath_.value_or(QString())); }
  OutputFile openReport() const { return {outputPath_.value_or(QString()), inputs_.allPaths()}; }
  std::optional<OutputFile> openExtraOutput(const std::optional<QString>& path) const;
  void write(const RowStream& rows, TableOutput& output);
  /// Reads the inputs and prints their notices.
  Dataset load();
  Repair repaired(Dataset dataset);

  /// For a command that is about a table: a project gives the one that its jobs leave.
  bool hasTable();
  Project openOnlyProject();
  InputOptions& inputs() { return inputs_; }

  /// Runs work that prints nothing, and shows its progress meanwhile.
  template <class Work>
  auto watched(Work work) {
    const ProgressLine line(progress_);
    return work(progress_);
  }

 private:
  InputOptions inputs_;
  std::optional<QString> outputPath_;
  std::optional<QString> format_;
  Progress progress_;
};

/// One line on standard error.
void tell(const QString& line);

/// Lists what a repair left, and returns whether it left anything.
bool tellUnresolved(const Dataset& dataset, const Audit& unresolved);

std::unique_ptr<Command> auditCommand();
std::unique_ptr<Command> repairCommand();
std::unique_ptr<Command> diffCommand();
std::unique_ptr<Command> convertCommand();
std::unique_ptr<Command> changesCommand();
std::unique_ptr<Command> generateCommand();
std::unique_ptr<Command> sqlCommand();
std::unique_ptr<Command> queryCommand();
std::vector<std::unique_ptr<Command>> modelCommands();
std::unique_ptr<Command> buildCommand();
std::unique_ptr<Command> simulateCommand();
std::unique_ptr<Command> snapshotCommand();
std::unique_ptr<Command> rerunCommand();

}  // namespace zl
