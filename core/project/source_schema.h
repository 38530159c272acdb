#pragma once

#include "core/io/read/record_builder.h"
#include "core/model/dataset.h"
#include "core/project/input_opener.h"

namespace zl {

/// Decides which columns a source has, and finds them in each of its files. It borrows both arguments, and throws
/// UserError.
class SourceSchema {
 public:
  SourceSchema(Inputs& inputs, InputOpener& opener) : inputs_(&inputs), opener_(&opener) {}

  /// The first source file gives the data columns, unless a table has.
  void settle();
  /// A copy of the source may be from before the log added or renamed a column.
  RecordColumns locate(FileLayout file) const;

 private:
  void findLogColumns();
  void pairWithTable(const FileLayout& source);

  Inputs* inputs_;
  InputOpener* opener_;
  /// What a captured log knows of each of the schema's columns.
  std::vector<LogColumn> logColumns_;
};

}  // namespace zl
