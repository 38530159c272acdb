#include "core/report/audit_report.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/audit/finding_groups.h"
#include "core/base/parallel.h"
#include "core/base/words.h"

namespace zl {
namespace {

QString folderOf(const Dataset& dataset, const Finding& finding) {
  return dataset.conventions.folder(dataset.conventions.partitionOf(finding.row));
}

QString keyOf(const Dataset& dataset, const Finding& finding) {
  return say("%1 %2", dataset.schema.keyName(), dataset.keyText(finding.key));
}

std::vector<FindingGroup> worstPartitions(const Dataset& dataset, const Audit& audit) {
  std::vector<FindingGroup> groups = groupFindings(audit.findings, Grouping::ByPartition, dataset.conventions);
  std::ranges::stable_sort(groups, std::greater(), &FindingGroup::count);
  return groups;
}

QStringList conclusions(const Dataset& dataset, const Verdict& verdict) {
  if (verdict.audit->findings.empty()) return {};
  QStringList lines =
      verdict.diagnosis && dataset.has(Role::Changes) ? diagnosisLines(*verdict.diagnosis) : QStringList();
  return lines << rerunAdvice(dataset, verdict.rerunDay);
}

QJsonValue jsonOf(const Value& value) { return value ? QJsonValue(toText(*value)) : QJsonValue(); }

QJsonObject jsonOf(const Dataset& dataset, const Finding& finding) {
  QJsonArray key;
  for (const std::size_t column : dataset.schema.key) key.append(jsonOf(decode(fieldAt(finding.row.image(), column))));
  return {{"kind", nameOf(finding.kind)},
          {"key", key},
          {"start_date", jsonOf(dataset.conventions.spell(finding.row.interval.start))},
          {"end_date", jsonOf(dataset.conventions.spellEnd(finding.row.interval.end))},
          {"day", finding.day.isDate() ? QJsonValue(toText(finding.day)) : QJsonValue()},
          {"message", describe(finding, dataset)}};
}

QJsonArray jsonOf(const Mistakes& mistakes) {
  QJsonArray names;
  for (const Mistake& mistake : mistakes) names.append(toText(mistake));
  return names;
}

void writeFindings(const Dataset& dataset, const Findings& findings, OutputFile& out) {
  constexpr std::size_t batch = 1 << 16;
  for (std::size_t first = 0; first < findings.size(); first += batch) {
    for (const QByteArray& text :
         mapPieces<QByteArray>(std::min(batch, findings.size() - first), 2048, [&](Piece piece, QByteArray& lines) {
           for (std::size_t at = first + piece.begin; at < first + piece.end; ++at) {
             lines +=
                 (at == 0 ? "\n" : ",\n") + QJsonDocument(jsonOf(dataset, findings[at])).toJson(QJsonDocument::Compact);
           }
         })) {
      out.write(text.toStdString());
    }
  }
}

class Page {
 public:
  void element(const char* tag, const QString& text) {
    html_ += QStringLiteral("<%1>%2</%1>\n").arg(QLatin1String(tag), text.toHtmlEscaped());
  }
  void raw(const QString& html) { html_ += html; }

  /// Shows the first rows, and says how many more there are.
  void table(const QStringList& head, std::size_t rows, const std::function<QStringList(std::size_t)>& cellsOf) {
    constexpr std::size_t most = 200;
    raw("<table><tr>");
    for (const QString& name : head) element("th", name);
    for (std::size_t row = 0; row < std::min(rows, most); ++row) {
      raw("</tr><tr>");
      for (const QString& cell : cellsOf(row)) element("td", cell);
    }
    raw("</tr></table>\n");
    if (rows > most) element("p", say("… and %1 more.", rows - most));
  }
  const QString& html() const { return html_; }

 private:
  QString html_;
};

}  // namespace

QString findingsReport(const Dataset& dataset, const Audit& audit) {
  QStringList lines{
      say("%1: %2 (%3)", dataset.files.front()->path, findingsSummary(audit), dataset.conventions.summary())};
  if (!audit.findings.empty()) lines << QString();
  for (const FindingGroup& group : groupFindings(audit.findings, Grouping::ByKind, dataset.conventions)) {
    lines << say("  %1 %2  %3", nameOf(group.commonest).leftJustified(16), toText(group.count).rightJustified(9),
                 meaningOf(group.commonest))
          << QString(30, u' ') + say("For example %1, from %2: %3", keyOf(dataset, group.example),
                                     group.example.row.interval.start, describe(group.example, dataset));
  }
  constexpr std::size_t mostPartitions = 8;
  const std::vector<FindingGroup> partitions = worstPartitions(dataset, audit);
  if (!partitions.empty()) lines << QString() << say("Bad partitions (%1), the worst first:", partitions.size());
  for (const FindingGroup& group : std::span(partitions).first(std::min(partitions.size(), mostPartitions))) {
    lines << say("  %1  %2", folderOf(dataset, group.example), findingsText(group.count));
  }
  if (partitions.size() > mostPartitions) lines << say("  … and %1 more.", partitions.size() - mostPartitions);
  return lines.join(u'\n') + u'\n';
}

QString conclusionsReport(const Dataset& dataset, const Verdict& verdict) {
  const Audit& audit = *verdict.audit;
  QStringList lines;
  if (!audit.findings.empty()) lines << QString() << conclusions(dataset, verdict);
  lines << QString() << audit.remarks;
  QStringList notes;
  for (const FindingGroup& group : groupFindings(audit.notes, Grouping::ByKind, dataset.conventions))
    notes << say("%1 %2", group.count, nameOf(group.commonest));
  if (!notes.isEmpty()) lines << say("Notes, which can be legal: %1.", notes.join(", "));
  return lines.join(u'\n') + u'\n';
}

void writeAuditJson(const Dataset& dataset, const Verdict& verdict, OutputFile& out) {
  const Diagnosis diagnosis = verdict.diagnosis.value_or(Diagnosis());
  QJsonArray causes;
  for (const Cause& cause : diagnosis.causes) {
    QJsonArray forms;
    for (const Mistakes& form : cause.forms) forms.append(jsonOf(form));
    causes.append(QJsonObject{{"mistakes", jsonOf(cause.mistakes())},
                              {"exact", cause.exact},
                              {"explained", cause.explained},
                              {"forms", forms},
                              {"message", causeDescription(cause)}});
  }
  const Conventions& conventions = dataset.conventions;
  const QJsonObject rest{{"causes", causes},
                         {"search_cut_short", diagnosis.cutShort},
                         {"rerun_from", verdict.rerunDay ? QJsonValue(toText(*verdict.rerunDay)) : QJsonValue()},
                         {"layout", conventions.layout == Layout::Monthly ? "monthly" : "continuous"},
                         {"end_date", conventions.endDate == EndDate::Exclusive ? "exclusive" : "inclusive"},
                         {"grain", conventions.isInstant() ? "instant" : "day"},
                         {"open_end", jsonOf(conventions.markers.front())},
                         {"remarks", QJsonArray::fromStringList(verdict.audit->remarks + dataset.allNotices())}};
  // The long lists are streamed into the object, which Qt could not hold whole.
  out.write(QJsonDocument(rest).toJson(QJsonDocument::Compact).chopped(1).toStdString() + ",\n\"findings\":[");
  writeFindings(dataset, verdict.audit->findings, out);
  out.write("],\n\"notes\":[");
  writeFindings(dataset, verdict.audit->notes, out);
  out.write("]}\n");
  out.commit();
}

QString auditHtml(const Dataset& dataset, const Verdict& verdict, const History& repaired, std::size_t unresolved,
                  const std::vector<Picture>& pictures) {
  const Audit& audit = *verdict.audit;
  const QString title = say("Audit of %1", QFileInfo(dataset.files.front()->path).fileName());
  Page page;
  page.raw(
      "<!doctype html>\n<meta charset=\"utf-8\">\n<style>body{font:15px/1.5 "
      "system-ui,sans-serif;color:#1f2937;max-width:960px;margin:2em auto;padding:0 1em}"
      "table{border-collapse:collapse;width:100%;margin:1em 0}td,th{text-align:left;padding:3px 12px 3px "
      "0;border-bottom:1px solid #dde2e9}"
      "img{max-width:100%;border:1px solid #dde2e9}figure{margin:1em 0}figcaption,th{color:#626d7e}</style>\n");
  page.element("title", title);
  page.element("h1", title);
  page.element("p", say("%1 The table is %2.", findingsSummary(audit), dataset.conventions.summary()));
  for (const QString& line : conclusions(dataset, verdict) + audit.remarks + dataset.allNotices())
    page.element("p", line);
  for (const Picture& picture : pictures) {
    page.raw(QStringLiteral("<figure><img alt=\"\" src=\"data:image/png;base64,%1\">")
                 .arg(QLatin1String(picture.png.toBase64())));
    page.element("figcaption", picture.caption);
    page.raw("</figure>\n");
  }
  if (audit.findings.empty()) return page.html();

  page.element("h2", say("Repair plan"));
  const JobRun& repair = repaired.jobs.back();
  page.element("p", say("%1 Unresolved afterwards: %2.", planSummary(repaired, repair), findingsText(unresolved)));
  std::vector<PartitionChange> changes = repaired.steps[repair.writeStep].partitions;
  changes.insert(changes.end(), repaired.steps[repair.lastStep].partitions.begin(),
                 repaired.steps[repair.lastStep].partitions.end());
  page.table({say("Action"), say("Partition"), say("Rows before"), say("Rows after")}, changes.size(),
             [&](std::size_t at) {
               const PartitionChange& change = changes[at];
               return QStringList{change.rowsAfter > 0 ? say("overwrite") : say("drop"),
                                  dataset.conventions.folder(repaired.partitions[change.partition]),
                                  toText(change.rowsBefore), toText(change.rowsAfter)};
             });

  page.element("h2", say("Findings"));
  const std::vector<FindingGroup> kinds = groupFindings(audit.findings, Grouping::ByKind, dataset.conventions);
  page.table({say("Kind"), say("Count"), say("Meaning")}, kinds.size(), [&](std::size_t at) {
    return QStringList{nameOf(kinds[at].commonest), toText(kinds[at].count), meaningOf(kinds[at].commonest)};
  });
  page.table({say("Key"), say("Kind"), say("Partition"), say("What is wrong")}, audit.findings.size(),
             [&](std::size_t at) {
               const Finding& finding = audit.findings[at];
               return QStringList{dataset.keyText(finding.key), nameOf(finding.kind), folderOf(dataset, finding),
                                  describe(finding, dataset)};
             });
  return page.html();
}

}  // namespace zl
