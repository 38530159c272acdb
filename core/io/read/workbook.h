#pragma once

#include <QIODevice>
#include <QStringList>
#include <QXmlStreamReader>
#include <functional>
#include <memory>
#include <vector>

#include "core/base/byte_sink.h"

namespace zl {

/// One XML file inside a workbook, unzipped as it is parsed. Everything here throws UserError.
class WorkbookPart : private QIODevice {
 public:
  /// A part that is absent is empty.
  WorkbookPart(const QString& file, const QString& name);

  QXmlStreamReader& xml() { return xml_; }
  /// Moves to the next element with this name. False at the end, once all of the part is known to be sound.
  bool find(QStringView element);
  void requireSound() const;
  std::size_t unzippedSize() const { return size_; }
  /// In place of parsing it.
  QByteArray readSome() { return read(1 << 20); }

 private:
  bool isSequential() const override { return true; }
  qint64 readData(char* bytes, qint64 size) override;
  qint64 writeData(const char* /*bytes*/, qint64 /*size*/) override { return -1; }

  QString file_;
  std::unique_ptr<void, int (*)(void*)> archive_;
  std::size_t size_ = 0;
  bool isOpen_ = false;
  bool isDamaged_ = false;
  QXmlStreamReader xml_;
};

/// What a cell's style does to its number.
struct NumberFormat {
  bool hasDate = false;
  bool hasTime = false;
  /// As in 000 and 0.00.
  int wholeDigits = 0;
  int decimals = 0;
};

/// The parts of an .xlsx file that its sheets share.
class Workbook {
 public:
  struct Sheet {
    QString name;
    QString part;
  };

  explicit Workbook(const QString& file);

  /// Those that are not hidden.
  const std::vector<Sheet>& sheets() const { return sheets_; }
  bool countsFrom1904() const { return countsFrom1904_; }

  void readStringsAndStyles();
  std::size_t stringCount() const { return stringEnds_.size() - 1; }
  std::string_view string(std::size_t number) const {
    return strings_.view().substr(stringEnds_[number], stringEnds_[number + 1] - stringEnds_[number]);
  }
  NumberFormat format(std::size_t style) const { return style < formats_.size() ? formats_[style] : NumberFormat(); }

 private:
  QString file_;
  std::vector<Sheet> sheets_;
  QString stringsPart_;
  QString stylesPart_;
  bool countsFrom1904_ = false;
  ByteSink strings_;
  std::vector<std::size_t> stringEnds_{0};
  std::vector<NumberFormat> formats_;
};

/// Whether a workbook's first sheet has this many rows and its end.
bool holdsWholeSheet(const QString& file, std::size_t rows);

/// The text of the <si> or <is> element that `xml` is at, with its runs joined.
QString readRichText(QXmlStreamReader& xml);
/// Undoes _x000D_ and its like.
QString unescapeCellText(QString text);

}  // namespace zl
