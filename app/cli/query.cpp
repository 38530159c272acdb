#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/project/file/project_file.h"
#include "core/sql/console/console.h"

namespace zl {
namespace {

class Query : public Command {
  Help help() const override {
    return {"query", "Run a SELECT over user_link, user_link_tmp, user_binlog, user_dim and findings",
            "zipperlab-cli query --table user_link.csv \"SELECT * FROM user_link WHERE id = 7\""};
  }

  void declare(Options options) override {
    options.value("sql", "SELECT", "The query, in SQLite's SQL", sql_, true);
    options.value("--at", "DAY[:STEP]", "After that day's job or step (default: the last, or a project's cursor)", at_);
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    TableOutput output = openOutput();
    const Project project = inputs().project ? openOnlyProject() : Project{openWorkspace(load(), inputs(), progress())};
    const Workspace& workspace = *project.workspace;
    const StepIndex cursor =
        at_ ? workspace.findStep(*at_) : (inputs().project ? project.cursor : workspace.history.lastStep());
    const QString sql = sql_.value_or(QString());
    try {
      write(streamOf(std::make_shared<const QueryResult>(runQuery(workspace, cursor, sql, progress()))), output);
    } catch (const QueryError& error) {
      if (error.position() < 0) throw;
      const QString before = sql.left(error.position());
      throw UserError(say("Line %1, column %2: %3", before.count(u'\n') + 1, before.size() - before.lastIndexOf(u'\n'),
                          error.message()));
    }
    return exitDone;
  }

  std::optional<QString> sql_;
  std::optional<QString> at_;
};

}  // namespace

std::unique_ptr<Command> queryCommand() { return std::make_unique<Query>(); }

}  // namespace zl
