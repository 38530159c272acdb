#include "app/cli/command.h"

#include <QFileInfo>
#include <cstdio>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/project/file/project_file.h"
#include "core/project/load.h"
#include "core/report/wording.h"

namespace zl {

void tell(const QString& line) { std::fputs((line + u'\n').toUtf8().constData(), stderr); }

void Command::declareOutput(Options options) {
  options.value("-o,--output", "PATH", "Write here instead of to standard output", outputPath_);
  options.value("--format", "NAME",
                "csv, tsv, jsonl, parquet, orc, sqlite, xlsx, or a folder: hive, hive-orc, hive-text (default: by -o)",
                format_);
}

TableOutput Command::openOutput() const { return {outputPath(), outputFormat(), inputs_.allPaths()}; }

std::optional<OutputFile> Command::openExtraOutput(const std::optional<QString>& path) const {
  if (!path) return std::nullopt;
  if (outputPath_ && QFileInfo(*path).absoluteFilePath() == QFileInfo(*outputPath_).absoluteFilePath()) {
    throw UserError(*path, 0, say("two outputs have this name. Give each its own."));
  }
  return OutputFile(*path, inputs_.allPaths());
}

bool tellUnresolved(const Dataset& dataset, const Audit& unresolved) {
  constexpr std::size_t most = 10;
  if (unresolved.findings.empty()) return false;
  tell(say("Unresolved: %1", findingsSummary(unresolved)));
  for (const Finding& finding : std::span(unresolved.findings).first(std::min(most, unresolved.findings.size()))) {
    tell(say("  %1: %2 %3, from %4. %5", nameOf(finding.kind), dataset.schema.keyName(), dataset.keyText(finding.key),
             finding.row.interval.start, describe(finding, dataset)));
  }
  if (unresolved.findings.size() > most)
    tell(say("  … Audit the result to list them all, or settle them in the window."));
  return true;
}

void Command::write(const RowStream& rows, TableOutput& output) {
  std::optional<ProgressLine> line;
  if (writesToFile()) line.emplace(progress_);

  output.write(rows, writeContextOf(inputs_, progress_));
}

Repair Command::repaired(Dataset dataset) {
  return watched([&](Progress& progress) {
    return repairTable(*openWorkspace(std::move(dataset), inputs_, progress), {}, progress);
  });
}

bool Command::hasTable() {
  if (!inputs_.table) inputs_.table = inputs_.project;
  return inputs_.table.has_value();
}

Project Command::openOnlyProject() {
  refuseOtherInputs(inputs_);
  return watched([&](Progress& progress) { return openProject(inputs_.project.value_or(QString()), progress); });
}

Dataset Command::load() {
  Dataset dataset = watched([&](Progress& progress) { return loadDataset(inputs_, progress); });
  if (const QString zone = dataset.zoneSummary(); !zone.isEmpty()) tell(zone);
  for (const QString& notice : dataset.allNotices()) tell(notice);
  return dataset;
}

}  // namespace zl
