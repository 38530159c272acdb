#pragma once

#include <memory>

#include "app/options.h"
#include "core/base/progress.h"
#include "core/io/csv_writer.h"
#include "core/model/dataset.h"

namespace zl {

struct Audit;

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

 protected:
  void declareOutput(Options options);
  bool writesToFile() const { return outputPath_.has_value(); }
  /// Call it before the work, so that a bad path is reported at once.
  OutputFile openOutput() const;
  std::optional<OutputFile> openExtraOutput(const std::optional<QString>& path) const;
  void write(const RowStream& rows, OutputFile& output);
  /// Reads the inputs and prints their notices.
  Dataset load();

  InputOptions& inputs() { return inputs_; }
  Progress& progress() { return progress_; }

 private:
  InputOptions inputs_;
  std::optional<QString> outputPath_;
  Progress progress_;
};

/// One line on standard error.
void tell(const QString& line);

/// Lists what a repair left, and returns whether it left anything.
bool tellUnresolved(const Dataset& dataset, const Audit& unresolved);

std::unique_ptr<Command> auditCommand();
std::unique_ptr<Command> repairCommand();
std::unique_ptr<Command> diffCommand();
std::unique_ptr<Command> buildCommand();
std::unique_ptr<Command> simulateCommand();
std::unique_ptr<Command> snapshotCommand();
std::unique_ptr<Command> rerunCommand();

}  // namespace zl
