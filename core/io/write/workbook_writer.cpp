#include <xlsxwriter.h>

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/workbook.h"
#include "core/io/write/writers.h"

namespace zl {
namespace {

/// Every cell is text, so that =1+1 and 007 stay what they were.
class SheetWriter {
 public:
  SheetWriter(const RowStream& rows, const DraftFolder& drafts, QString path, std::string nullMarker)
      : rows_(&rows), path_(std::move(path)), nullMarker_(std::move(nullMarker)) {
    QByteArray folder = QFile::encodeName(drafts.path());
    lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = folder.data(), .use_zip64 = LXW_FALSE};
    book_.reset(workbook_new_opt(QFile::encodeName(drafts.filePath("book")).constData(), &options));
    sheet_ = book_ ? workbook_add_worksheet(book_.get(), rows.name.c_str()) : nullptr;
    check(sheet_ ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
    text_ = workbook_add_format(book_.get());
    format_set_num_format(text_, "@");
    lxw_format* bold = workbook_add_format(book_.get());
    format_set_bold(bold);
    worksheet_freeze_panes(sheet_, 1, 0);
    for (std::size_t column = 0; column < rows.columns.size(); ++column) {
      widths_.push_back(0);
      put(column, rows.columns[column], bold);
    }
    ++row_;
  }

  void write(const RenderedRows& some) {
    std::string scratch;
    for (std::size_t row = 0; row < some.count(); ++row, ++row_) {
      for (std::size_t column = 0; column < widths_.size(); ++column) {
        const Field field = some.field(row, column);
        const std::string_view value = field == nullField ? nullMarker_ : unquote(field, scratch);
        if (field == nullField || value != nullMarker_) {
          put(column, value, text_);
        } else {
          // Only as the result of a formula can this text be told from NULL.
          const std::string formula = "=\"" + nullMarker_ + '"';
          check(worksheet_write_formula_str(sheet_, row_, static_cast<lxw_col_t>(column), formula.c_str(), nullptr,
                                            nullMarker_.c_str()));
        }
      }
    }
  }

  void close() {
    for (lxw_col_t column = 0; column < static_cast<lxw_col_t>(widths_.size()); ++column)
      worksheet_set_column(sheet_, column, column,
                           static_cast<double>(std::clamp<std::size_t>(widths_[column] + 2, 8, 50)), nullptr);
    check(workbook_close(book_.release()));
  }

 private:
  void put(std::size_t column, std::string_view value, lxw_format* format) {
    static const QRegularExpression likeEscape(QStringLiteral("_(?=x[0-9A-Fa-f]{4}_)"));
    constexpr qsizetype longest = 32'767;
    widths_[column] = std::max(widths_[column], value.size());
    cell_ = value;
    if (value.find("_x") != std::string_view::npos) cell_ = toText(value).replace(likeEscape, "_x005F_").toStdString();
    for (std::size_t at = 0; (at = cell_.find('\0', at)) != std::string::npos;) cell_.replace(at, 1, "_x0000_");
    if (cell_.size() > longest && toText(cell_).size() > longest)
      refuseValue(path_, rows_->columns[column], value,
                  say("is over the %1 characters of a cell. Write another format.", longest));
    check(worksheet_write_string(sheet_, row_, static_cast<lxw_col_t>(column), cell_.c_str(), format));
  }

  void check(lxw_error error) const {
    if (error != LXW_NO_ERROR) throw UserError(path_, 0, cannotBeWritten(QString::fromUtf8(lxw_strerror(error))));
  }

  const RowStream* rows_;
  QString path_;
  std::string nullMarker_;
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_{nullptr, lxw_workbook_free};
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_row_t row_ = 0;
  std::vector<std::size_t> widths_;
  std::string cell_;
};

}  // namespace

std::size_t writeWorkbook(const RowStream& rows, OutputFile& out, const WriteContext& context) {
  if (const std::size_t count = countRows(rows, context.progress); count > mostSheetRows)
    throw UserError(out.path(), 0, tooManyForSheet(count));
  const DraftFolder drafts(out.path());
  SheetWriter sheet(rows, drafts, out.path(), context.nullMarker);
  const std::size_t written = pumpRows(
      rows, context.progress, [](RenderedRows& some, std::size_t) { some.split(); },
      [&](RenderedRows& some, std::size_t) { sheet.write(some); });
  sheet.close();

  // The library does not notice when the disk refuses its own temporary files.
  if (!holdsWholeSheet(drafts.filePath("book"), written + 1))
    throw UserError(out.path(), 0, cannotBeWritten(say("the sheet came out incomplete")));
  out.copy(drafts.filePath("book"));
  return written;
}

QString tooManyForSheet(std::size_t rows) {
  return say("%1 are more than the %2 of an Excel sheet. Write CSV or Parquet.", rowsText(rows), mostSheetRows);
}

}  // namespace zl
