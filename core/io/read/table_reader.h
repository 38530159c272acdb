#pragma once

#include <functional>
#include <memory>

#include "core/base/progress.h"
#include "core/io/read/read_options.h"
#include "core/io/read/row_block.h"
#include "core/model/input_file.h"

namespace zl {

/// Reads a table of any format once, in blocks, on all threads. Everything here throws UserError on bad input.
class TableReader {
 public:
  using Parse = std::function<void(RowBlock&)>;
  /// The next part of the input. Run on any thread, it fills its block once or more, and has it parsed each time.
  using Portion = std::function<void(const Parse&)>;

  TableReader() = default;
  TableReader(const TableReader&) = delete;
  TableReader& operator=(const TableReader&) = delete;
  virtual ~TableReader() = default;

  const FileLayout& layout() const { return layout_; }
  FileLayout& layout() { return layout_; }
  /// Roughly the bytes that its rows would take as CSV.
  virtual std::size_t textSize() const = 0;
  /// A folder's files, once they are read.
  virtual std::vector<InputFile::Part> parts() const { return {}; }
  /// Once a folder is read, a file of each of its partitions that has no row.
  virtual QStringList emptyPartitions() const { return {}; }
  /// Promises that only these columns will be looked at.
  virtual void restrictTo(const Columns& /*columns*/) {}

  /// Lets it skip parts in which every row has a date after `last` in this column. `skippedDay` is then one such date.
  void maySkipAfter(std::size_t column, Day last) { skipping_ = {column, last}; }
  std::optional<Day> skippedDay() const { return skippedDay_; }

  /// Calls `parse` on many blocks at once, then `collect` for each slot (see pipelineSlots) in the input's order.
  void read(Progress& progress, const std::function<void(RowBlock&, std::size_t slot)>& parse,
            const std::function<void(std::size_t slot)>& collect);
  /// In place of `read`: the first rows, as images.
  std::vector<std::string> firstRows(std::size_t count);

  /// Nothing at the end. It is called for one block at a time, and the reader outlives what it returns.
  virtual Portion next(RowBlock& block) = 0;
  /// The lines or rows that the portions so far cover.
  virtual std::uint32_t linesRead() const = 0;
  virtual double shareRead() const = 0;
  /// The same, for any thread while `read` runs.
  double shareTaken() const { return shareTaken_; }
  /// Checks that need all portions to have run.
  virtual bool needsFinishing() const { return false; }
  virtual void finish() {}

 protected:
  /// Fills the preview from a block.
  void addToPreview(RowBlock& block);
  const std::optional<std::pair<std::size_t, Day>>& skipping() const { return skipping_; }
  /// Whether a part whose earliest date in that column is `first` is to be skipped.
  bool skips(std::optional<Day> first) {
    const bool isLater = skipping_ && first && *first > skipping_->second && first->isPlausible();
    if (isLater) skippedDay_ = first;
    return isLater;
  }

 private:
  FileLayout layout_;
  std::optional<std::pair<std::size_t, Day>> skipping_;
  std::optional<Day> skippedDay_;
  std::atomic<double> shareTaken_ = 0;
};

/// Recognises the format by content. `path` is a file, a folder, or FILE#NAME for one table or sheet of a file.
std::unique_ptr<TableReader> openTable(const QString& path, const ReadOptions& options);

/// FILE#NAME for each table of a database or a workbook that has several. Any other path stands for itself.
QStringList tablesIn(const QString& path);
/// The file that FILE#NAME is in.
QString fileOf(const QString& path);

}  // namespace zl
