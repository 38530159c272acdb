#include "core/sql/script.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/mistaken_run.h"
#include "core/engine/narration.h"
#include "core/engine/simulator.h"
#include "core/sql/source_tables.h"

namespace zl {
namespace {

using Kind = ScriptRequest::Kind;

std::string heading(const QString& title) { return "\n-- ==== " + title.simplified().toStdString() + "\n\n"; }

Schedule scheduleOf(const Dataset& dataset, const ScriptRequest& request) {
  const bool hasTable = dataset.has(Role::Table);
  if (!dataset.hasSource()) throw UserError(say("The jobs need the log. Give it with --changes."));
  if (hasTable && (!request.from || !request.mistakes.empty()))
    throw UserError(say("For an existing table, give the day to rerun from with --from, and no mistake."));
  if (dataset.pairing.tableIsSample)
    throw UserError(
        say("The table is a sample, and a script made from it would drop other ids' partitions. Use the template, or a "
            "repair."));
  Schedule schedule = hasTable ? firstRun(dataset, 0) : mistakenRun(dataset, request.mistakes);
  if (request.from) appendRerun(schedule, dataset, *request.from);
  return schedule;
}

class JobScript {
 public:
  JobScript(const Dataset& dataset, const ScriptRequest& request, const SqlSink& write, Progress& progress)
      : dataset_(&dataset),
        request_(&request),
        write_(&write),
        progress_(&progress),
        history_(simulate(dataset, scheduleOf(dataset, request), progress)),
        sql_(dataset, *request.dialect, namesOf(request)) {}

  void write() const {
    const Dialect& dialect = *request_->dialect;
    const auto first = std::ranges::find(history_.jobs, history_.jobs.back().run, &Job::run);
    const std::span jobs(first, history_.jobs.end());
    emit(dialect.settings(false));
    if (!request_->from) emit(sql_.createTable());
    emit(sql_.createStaging());
    if (request_->withData) {
      emit(sql_.createSource(request_->from.has_value()));
      writeSourceRows(*dataset_, sql_, jobs, *write_);
    } else {
      emit(sql_.describeSource());
    }
    progress_->begin(say("Writing"));
    for (const JobRun& job : jobs) {
      progress_->report(job.lastStep, history_.lastStep());
      if (job.kind != JobKind::Load || dataset_->has(Role::Dimension)) writeJob(job);
    }
  }

 private:
  /// A rerun's own rows must not replace the warehouse's log.
  static SqlNames namesOf(const ScriptRequest& request) {
    SqlNames names = request.names;
    if (request.withData && request.from) names = {names.table, names.table + "_rerun_dim", names.table + "_rerun_log"};
    return names;
  }

  void emit(const std::string& statements) const {
    if (!statements.empty()) (*write_)(statements + "\n\n");
  }

  void writeJob(const JobRun& job) const {
    (*write_)(heading(jobTitle(job)).substr(1));
    for (StepIndex step = job.firstStep; step <= job.lastStep; ++step) {
      const StepKind kind = history_.steps[step].kind;
      const bool trustsWarehouse = request_->from || !request_->withData;
      if (kind == StepKind::Overwrite && trustsWarehouse) emit(sql_.requireStaged(history_.stagedCount(step)));
      if (kind == StepKind::Drop && job.kind == JobKind::Rewind) {
        emit(sql_.dropSince({job.day, dataset_->latest().until}, emptiedBy(job)));
      } else {
        emit(sql_.statement(history_, step));
      }
    }
  }

  /// Those that no day names, and that a first run or a failed rerun may have left with rows.
  std::vector<Partition> emptiedBy(const JobRun& rewind) const {
    const std::vector<std::uint32_t> sizes = history_.partitionSizes(rewind.lastStep);
    std::vector<Partition> partitions;
    for (PartitionId id = 0; id < sizes.size(); ++id) {
      const Partition partition = history_.partitions[id];
      const bool isDated = (partition.start.isDate() && partition.start >= rewind.day) ||
                           (partition.end.isDate() && partition.end != Partition::anyClose);
      if (sizes[id] == 0 && !isDated && (!partition.start.isDate() || dataset_->has(Role::Table)))
        partitions.push_back(partition);
    }
    return partitions;
  }

  const Dataset* dataset_;
  const ScriptRequest* request_;
  const SqlSink* write_;
  Progress* progress_;
  History history_;
  JobSql sql_;
};

/// The statements are made for a day that no data has, whose spellings then become the variables.
std::string templateOf(const Dataset& dataset, const ScriptRequest& request) {
  const JobSql sql(dataset, *request.dialect, request.names);
  const Day standIn = Day::from({2987, 11, 23}).value_or(Day());
  const bool closesOut = dataset.conventions.layout == Layout::Monthly;
  if (request.kind == Kind::CloseOutTemplate && !closesOut)
    throw UserError(say("A continuous table has no close-out."));
  std::string jobs = sql.createStaging() + '\n';
  if (request.kind != Kind::CloseOutTemplate)
    jobs += heading(closesOut ? say("The daily job, for every day but the 1st") : say("The daily job")) +
            sql.templateOf({JobKind::Daily, standIn});
  if (request.kind != Kind::DailyTemplate && closesOut)
    jobs += heading(say("The close-out, for the 1st")) + sql.templateOf({JobKind::CloseOut, standIn});
  QString text = toText(jobs);
  if (text.contains(u"${"))
    throw UserError(say("A name here has ${ in it, which a template would take for a variable. Rename it."));

  static const QRegularExpression spelled(QStringLiteral(R"(2987(\D?)11(\D?)2([23]))"));
  QStringList variables;
  QStringList notes;
  for (QRegularExpressionMatch match; (match = spelled.match(text)).hasMatch();) {
    const bool isBefore = match.captured(3) == u"2";
    QString name = isBefore ? "day_before" : "day";
    while (variables.contains(name)) name += "_alt";
    variables << name;
    const QString example =
        QStringList{"2019", match.captured(1), isBefore ? "06" : "07", match.captured(2), isBefore ? "30" : "01"}.join(
            QString());
    notes << "-- " + say("Set the variable %1. For the job of July 1, 2019, it is %2.", name, example);
    text.replace(match.captured(), "${" + name + u'}');
  }
  return request.dialect->settings(true) + '\n' + notes.join(u'\n').toStdString() + '\n' + sql.describeSource() +
         "\n\n" + text.toStdString();
}

}  // namespace

void writeScript(const Dataset& dataset, const ScriptRequest& request, const SqlSink& write, Progress& progress) {
  if (request.kind != Kind::Jobs && (request.from || request.withData || !request.mistakes.empty()))
    throw UserError(say("--from, --mistake and --with-data are for the script of the jobs."));
  const JobSql sql(dataset, *request.dialect, request.names);
  if (request.kind == Kind::Audit) return write(request.dialect->settings(false) + '\n' + sql.auditQueries());
  if (request.kind == Kind::Extract)
    return write(request.dialect->settings(false) + '\n' + sql.extractQueries(request.oneIn));
  if (dataset.conventions.foreignFolder)
    throw UserError(say("The table is also partitioned by %1, which these jobs would not respect.",
                        cited(*dataset.conventions.foreignFolder)));
  for (const Bookkeeping& column : dataset.conventions.bookkeeping) {
    if (!column.followsFromRow())
      throw UserError(say("The jobs here do not write column %1. Repair the table instead, which keeps it true.",
                          cited(column.name)));
  }
  if (request.kind == Kind::Jobs) return JobScript(dataset, request, write, progress).write();
  write(templateOf(dataset, request));
}

}  // namespace zl
