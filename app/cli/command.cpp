#include "app/cli/command.h"

#include <QFileInfo>
#include <cstdio>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/load.h"

namespace zl {

void tell(const QString& line) { std::fputs((line + u'\n').toUtf8().constData(), stderr); }

void Command::declareOutput(Options options) {
  options.value("-o,--output", "PATH", "Write CSV here instead of to standard output", outputPath_);
}

OutputFile Command::openOutput() const { return {outputPath_.value_or(QString()), inputs_.paths()}; }

void Command::write(const RowStream& rows, OutputFile& output) {
  writeCsv(rows, csvStyleFor(outputPath_.value_or(QString()), textOptionsOf(inputs_)), output, progress_);
}

Dataset Command::load() {
  Dataset dataset = loadDataset(inputs_, progress_);
  for (const QString& notice : dataset.allNotices()) tell(notice);
  return dataset;
}

}  // namespace zl
