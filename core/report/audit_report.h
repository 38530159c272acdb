#pragma once

#include <QByteArray>

#include "core/base/progress.h"
#include "core/io/write/output_file.h"
#include "core/report/wording.h"

namespace zl {

/// A short summary that a person can act on, in two parts: the first need not wait for the search for causes.
QString findingsReport(const Dataset& dataset, const Audit& audit);
QString conclusionsReport(const Dataset& dataset, const Verdict& verdict);

/// Every finding and note, the causes and the rerun day. It commits `out`.
void writeAuditJson(const Dataset& dataset, const Verdict& verdict, OutputFile& out);

struct Picture {
  QString caption;
  QByteArray png;
};

/// One self-contained page. `repaired` is a history whose last job is the repair.
QString auditHtml(const Dataset& dataset, const Verdict& verdict, const History& repaired, std::size_t unresolved,
                  const std::vector<Picture>& pictures);

}  // namespace zl
