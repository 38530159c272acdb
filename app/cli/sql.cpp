#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/sql/script.h"

namespace zl {
namespace {

using Kind = ScriptRequest::Kind;

class Sql : public Command {
  Help help() const override {
    return {"sql", "Write the jobs as a script for the warehouse, or queries that audit or sample a table there",
            "zipperlab-cli sql --dimension users.csv --changes binlog.csv --dialect spark --template -o job.sql"};
  }

  void declare(Options options) override {
    options.value("--dialect", "hive|spark|sqlite", "Of the statements (default: hive)", dialect_);
    options.value("--from", "DAY", "The rewind and the rerun, in place of the load and every job", from_);
    options.values("--mistake", "NAME[@DAY]", "Make a mistake in the jobs; may be repeated", mistakes_);
    options.flag("--with-data", "Add the source's rows, so that the script stands alone", request_.withData);
    options.flag("--template", "The daily job and the close-out once, with the day as a variable", asTemplate_);
    options.value("--job", "daily|close-out", "Only this one of the two templates", job_);
    options.flag("--audit", "The checks that need only the table, as queries", audits_);
    options.flag("--extract", "The queries that export the same sample of ids from the table and its log", extracts_);
    options.value("--one-in", "N", "The size of that sample (default: 100)", oneIn_);
    options.value("--name", "[DB.]TABLE", "The zipper table (default: user_link)", table_);
    options.value("--log-name", "[DB.]TABLE", "The log (default: user_binlog)", log_);
    options.value("--dimension-name", "[DB.]TABLE", "The dimension (default: user_dim)", dimension_);
    options.value("-o,--output", "PATH", "Write here instead of to standard output", output_);
    options.inputs(inputs());
  }

  Kind kind() const {
    if (static_cast<int>(asTemplate_ || job_) + static_cast<int>(audits_) + static_cast<int>(extracts_) > 1)
      throw UserError(say("Give one of --template, --audit and --extract."));
    if (job_ && job_ != u"daily" && job_ != u"close-out") throw UserError(say("--job: give daily or close-out."));
    if (job_) return job_ == u"daily" ? Kind::DailyTemplate : Kind::CloseOutTemplate;
    if (asTemplate_) return Kind::Template;
    return audits_ ? Kind::Audit : (extracts_ ? Kind::Extract : Kind::Jobs);
  }

  int run() override {
    request_.kind = kind();
    request_.dialect = &dialectNamed(dialect_);
    request_.from = parseDayOption("from", from_);
    request_.mistakes = parseMistakes(mistakes_);
    request_.oneIn = oneIn_ ? oneIn_->toInt() : request_.oneIn;
    if (request_.oneIn < 1) throw UserError(say("--one-in: give a whole number, from 1."));
    for (const auto& [given, name] :
         {std::pair(table_, &SqlNames::table), {log_, &SqlNames::log}, {dimension_, &SqlNames::dimension}}) {
      if (given) request_.names.*name = given->toStdString();
    }
    OutputFile output(output_.value_or(QString()), inputs().allPaths());
    writeScript(load(), request_, [&](std::string_view text) { output.write(text); }, progress());
    output.commit();
    if (inputs().project && request_.kind == Kind::Jobs && !request_.from && request_.mistakes.empty())
      tell(say("These are the correct jobs, whatever mistakes the project has. Add --mistake to put one in."));
    return exitDone;
  }

  ScriptRequest request_;
  std::optional<QString> dialect_, from_, job_, oneIn_, table_, log_, dimension_, output_;
  QStringList mistakes_;
  bool asTemplate_ = false;
  bool audits_ = false;
  bool extracts_ = false;
};

}  // namespace

std::unique_ptr<Command> sqlCommand() { return std::make_unique<Sql>(); }

}  // namespace zl
