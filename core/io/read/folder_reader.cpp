#include <QDir>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/partition_path.h"
#include "core/io/read/folder_listing.h"
#include "core/io/read/formats.h"
#include "core/io/read/header_finder.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

class FolderReader : public TableReader {
 public:
  FolderReader(const QString& path, const ReadOptions& options)
      : options_(options), files_(listFolder(path, options, emptyFiles_)) {
    if (const QString schema = QDir(path).filePath(folderSchemaFile.toString()); QFile::exists(schema))
      std::ranges::copy(readCreateTables(schema, {}), std::back_inserter(options_.declared));
    Names levels;
    for (const FolderValue& level : files_.front().values) levels.push_back(level.column);
    options_.folderColumns = levels;

    // The largest file shows the most about all of them.
    const FolderFile& largest = *std::ranges::max_element(files_, {}, &FolderFile::size);
    const std::unique_ptr<TableReader> first = openFile(largest.path, options_);
    model_ = first->layout();
    model_.preview.clear();
    for (const FolderFile& file : files_) size_ += file.size;
    textSize_ = static_cast<std::size_t>(static_cast<double>(first->textSize()) /
                                         static_cast<double>(largest.size + 1) * static_cast<double>(size_));

    layout() = model_;
    layout().path = path;
    layout().headerLine = 0;
    layout().folderColumns = levels;
    if (QFileInfo(path).isDir()) layout().format = say("a folder of %1", model_.format);
    addFolderColumns(layout(), largest);
    layout().folderValues.resize(levels.size());
    for (const FolderFile& file : files_) {
      for (std::size_t level = 0; level < levels.size(); ++level)
        layout().folderValues[level].insert(file.values[level].value);
    }
    adoptDeclaredTypes(layout(), options_);
    options_.sibling = &model_;
    fillPreview();
  }

  std::size_t textSize() const override { return textSize_; }
  std::uint32_t linesRead() const override { return linesBefore_; }
  double shareRead() const override {
    const double within = current_ ? current_->shareRead() * static_cast<double>(files_[parts_.size() - 1].size) : 0;
    return (static_cast<double>(bytesBefore_) + within) / static_cast<double>(size_ + 1);
  }
  std::vector<InputFile::Part> parts() const override { return parts_; }
  void restrictTo(const Columns& columns) override { restriction_ = columns; }

  QStringList emptyPartitions() const override {
    const auto partitionOf = [](const FolderFile& file) {
      std::vector<Value> values;
      for (const FolderValue& level : file.values) values.push_back(level.value);
      return values;
    };
    std::map<std::vector<Value>, QString> empty;
    std::set<QString> emptyPaths;
    for (const FolderFile& file : emptyFiles_) {
      emptyPaths.insert(file.path);
      if (!file.values.empty()) empty.emplace(partitionOf(file), file.path);
    }
    for (const FolderFile& file : files_) {
      if (!emptyPaths.contains(file.path)) empty.erase(partitionOf(file));
    }
    QStringList paths;
    for (const auto& [values, path] : empty) paths << path;
    return paths;
  }

  Portion next(RowBlock& block) override {
    for (; current_ || parts_.size() < files_.size(); endFile()) {
      while (!current_ && parts_.size() < files_.size() && skips(dayOf(files_[parts_.size()])))
        parts_.push_back({files_[parts_.size()].path, linesBefore_});
      if (!current_ && parts_.size() == files_.size()) break;
      if (!current_) startFile(files_[parts_.size()]);
      if (Portion portion = current_->next(block)) {
        currentHasRows_ = true;
        return [this, file = &files_[parts_.size() - 1], reader = current_, portion](const Parse& parse) {
          portion([&](RowBlock& rows) {
            checkRepeatedColumns(rows, *file);
            parse(rows);
          });
        };
      }
    }
    return nullptr;
  }

  void finish() override {
    for (const std::shared_ptr<TableReader>& reader : toFinish_) reader->finish();
  }

 private:
  /// What its folders say of the column to skip by.
  std::optional<Day> dayOf(const FolderFile& file) const {
    for (const auto& [column, value] : file.values) {
      const auto time =
          skipping() && column == layout().columns[skipping()->first] ? parseTime(value.value_or("")) : std::nullopt;
      if (time) return time->day;
    }
    return std::nullopt;
  }

  void startFile(const FolderFile& file) {
    current_ = open(file);
    current_->layout().linesBefore = linesBefore_;
    if (restriction_) current_->restrictTo(*restriction_);
    parts_.push_back({file.path, linesBefore_});
  }

  void endFile() {
    if (!std::exchange(currentHasRows_, false) && !skipping()) emptyFiles_.push_back(files_[parts_.size() - 1]);
    linesBefore_ += current_->linesRead();
    bytesBefore_ += files_[parts_.size() - 1].size;
    if (current_->needsFinishing()) toFinish_.push_back(current_);
    current_.reset();
  }

  std::unique_ptr<TableReader> open(const FolderFile& file) const {
    std::unique_ptr<TableReader> reader = openFile(file.path, options_);
    FileLayout& own = reader->layout();
    const auto describe = [](const FileLayout& some) {
      Names columns = some.columns;
      for (std::size_t at = 0; at < columns.size() && some.spellsByType; ++at)
        columns[at] += ' ' + hiveName(some.types[at]);
      return listed(columns);
    };
    const auto kind = [](ColumnType type) {
      return std::pair(type.kind, type.kind == ColumnType::Kind::Decimal ? type.scale : 0);
    };
    if (!std::ranges::equal(own.columns, model_.columns, {}, foldedName, foldedName) ||
        !std::ranges::equal(own.types, model_.types, {}, kind, kind)) {
      own.refuse(0, say("its columns are %1, but those of %2 are %3. All files of a table must agree: export it again "
                        "in one piece. Changes may also be given file by file.",
                        describe(own), model_.path, describe(model_)));
    }
    addFolderColumns(own, file);
    return reader;
  }

  void addFolderColumns(FileLayout& to, const FolderFile& file) const {
    for (const auto& [column, value] : file.values) {
      if (findName(model_.columns, column)) continue;
      to.columns.push_back(column);
      to.types.emplace_back();
      to.constants.push_back(value);
    }
  }

  /// Some tools keep a partition column in the files as well. Hive would believe the folder, and they the file.
  void checkRepeatedColumns(RowBlock& block, const FolderFile& file) const {
    if (layout().constants.size() == file.values.size()) return;
    for (const auto& [name, value] : file.values) {
      const std::optional<std::size_t> column = findName(model_.columns, name);
      for (const RowBlock::Row row : column ? block.rows() : std::span<const RowBlock::Row>()) {
        const std::string_view own = block.isNull(block.raw(row, *column)) ? "" : block.value(row, *column);
        if (own == value.value_or("")) continue;
        const auto time = parseTime(own);
        const auto filed = parseTime(value.value_or(""));
        if (time && filed && time->day == filed->day) continue;
        block.refuse(row, *column,
                     say("%1 is not what the name of its folder says. Export the table with a SELECT.", cited(own)));
      }
    }
  }

  /// Rows from all over the folder. A file that is amiss will be reported when it is read.
  void fillPreview() {
    constexpr std::size_t mostFiles = 12;
    const std::size_t count = std::min(mostFiles, files_.size());
    for (std::size_t number = 0; number < count; ++number) {
      try {
        const FolderFile& file = files_[number * (files_.size() - 1) / std::max<std::size_t>(count - 1, 1)];
        for (const std::string& image : open(file)->firstRows(100 / count)) {
          Names& cells = layout().preview.emplace_back();
          for (const Value& value : decodeAll(image, layout().columns.size()))
            cells.push_back(value.value_or(std::string(nullField)));
        }
      } catch (const UserError&) {
        if (number + 1 == count && layout().preview.empty()) throw;
      }
    }
  }

  ReadOptions options_;
  std::vector<FolderFile> emptyFiles_;
  std::vector<FolderFile> files_;
  bool currentHasRows_ = false;
  FileLayout model_;
  std::optional<Columns> restriction_;
  std::size_t size_ = 0;
  std::size_t textSize_ = 0;

  std::shared_ptr<TableReader> current_;
  std::vector<std::shared_ptr<TableReader>> toFinish_;
  std::vector<InputFile::Part> parts_;
  std::uint32_t linesBefore_ = 0;
  std::size_t bytesBefore_ = 0;
};

}  // namespace

std::unique_ptr<TableReader> openFolder(const QString& path, const ReadOptions& options) {
  return std::make_unique<FolderReader>(path, options);
}

}  // namespace zl
