#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/report/audit_report.h"

namespace zl {
namespace {

class AuditCommand : public Command {
  Help help() const override {
    return {"audit", "Find what is wrong with a table, the cause, and the day to rerun from",
            "zipperlab-cli audit --table user_link.csv --changes binlog.csv"};
  }

  void declare(Options options) override {
    options.flag("--json", "Print every finding as JSON, in place of the summary", json_);
    options.value("--html", "PATH", "Also write a one-file report, with the repair plan", html_);
    declareOutput(options);
    options.inputs(inputs());
  }

  int run() override {
    // With a format of tables the findings go there, and the summary to the terminal if that is free.
    const bool listsFindings = asksForTable() && !json_;
    const std::unique_ptr<TableOutput> table(listsFindings ? new TableOutput(openOutput()) : nullptr);
    OutputFile output = listsFindings ? OutputFile({}, {}) : openReport();
    std::optional<OutputFile> page = openExtraOutput(html_);
    if (!hasTable()) throw UserError(say("There is no table to audit. Give it with --table."));
    AuditedFile file = watched([&](Progress& progress) { return auditFile(inputs(), json_, progress); });
    for (const QString& notice : file.dataset.allNotices()) tell(notice);
    Verdict& verdict = file.verdict;
    if (table) write(findingsStream(file.dataset, verdict.audit), *table);
    const int status = verdict.audit->findings.empty() ? exitDone : exitFound;
    if (table && !writesToFile()) return status;
    if (!json_) output.write(findingsReport(file.dataset, *verdict.audit).toStdString());
    verdict.diagnosis = watched(
        [&](Progress& progress) { return findCauses(file.dataset, *verdict.audit, verdict.rerunDay, progress); });
    if (json_) {
      writeAuditJson(file.dataset, verdict, output);
    } else {
      output.write(conclusionsReport(file.dataset, verdict).toStdString());
      output.commit();
    }
    if (page) {
      const Repair repair = repaired(std::move(file.dataset));
      page->write(auditHtml(*repair.workspace->dataset, verdict, repair.workspace->history,
                            repair.unresolved.findings.size(), {})
                      .toStdString());
      page->commit();
    }
    return status;
  }

  bool json_ = false;
  std::optional<QString> html_;
};

}  // namespace

std::unique_ptr<Command> auditCommand() { return std::make_unique<AuditCommand>(); }

}  // namespace zl
