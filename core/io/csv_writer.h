#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/io/output_file.h"
#include "core/io/text_options.h"
#include "core/model/conventions.h"

namespace zl {

/// Rows to write, made on demand so that they need never all be in memory.
struct RowStream {
  std::vector<std::string> columns;
  /// The rows come from this many units, such as keys.
  std::size_t units = 0;
  /// Appends the rows of some units, each an image and a line feed, and returns how many. Called on any thread.
  std::function<std::size_t(Piece units, ByteSink& lines)> render;
};

/// Spells each day once, as a field.
class DayFields {
 public:
  /// Days outside `usual` work too, more slowly.
  DayFields(const Conventions& conventions, DayRange usual);

  /// Appends ",start,end".
  void appendInterval(ByteSink& out, Interval interval) const {
    append(out, interval.start.day());
    append(out, conventions_.writtenEnd(interval.end.day()));
  }

  /// Appends ",day".
  void append(ByteSink& out, Day day) const {
    const std::size_t place = day == Day::open() ? 0 : static_cast<std::size_t>(day - first_) + 1;
    if (place < spelled_.size() && day >= first_) {
      out.append(spelled_[place]);
    } else {
      out.append(spell(day));
    }
  }

 private:
  std::string spell(Day day) const;

  Conventions conventions_;
  Day first_;
  std::vector<std::string> spelled_;
};

void appendHeader(const std::vector<std::string>& columns, char delimiter, ByteSink& out);

struct CsvStyle {
  char delimiter = ',';
  std::string nullMarker{nullField};
};

/// Tabs for a .tsv file. Throws UserError if the extension promises a format that is not delimited text.
CsvStyle csvStyleFor(const QString& path, const TextOptions& options);

/// Writes UTF-8 with a header, commits `out`, and returns the number of rows.
std::size_t writeCsv(const RowStream& rows, const CsvStyle& style, OutputFile& out, Progress& progress);

}  // namespace zl
