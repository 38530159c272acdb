#include "core/io/read/workbook.h"

#include <unzip.h>

#include <QFile>
#include <QMap>
#include <QRegularExpression>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/text_stream.h"

namespace zl {
namespace {

[[noreturn]] void refuseDamaged(const QString& file) {
  throw UserError(file, 0,
                  say("this is not a whole .xlsx workbook. Save or copy it again, or unzip it if it is an archive."));
}

QString builtInFormat(int number) {
  if (number == 2) return QStringLiteral("0.00");
  if (number == 22) return QStringLiteral("y h");
  const auto within = [&](int first, int last) { return number >= first && number <= last; };
  if (within(18, 21) || within(32, 35) || within(45, 47) || within(55, 56)) return QStringLiteral("h");
  return within(14, 17) || within(27, 36) || within(50, 58) ? QStringLiteral("y") : QString();
}

NumberFormat formatOf(QString code) {
  static const QRegularExpression literal(QStringLiteral(R"("[^"]*"|\[[^\]]*\]|[\\_*].|general)"));
  static const QRegularExpression zeros(QStringLiteral(R"(^(0+)(?:\.(0+))?$)"));
  code = code.toLower().remove(literal).section(u';', 0, 0).trimmed();
  const QRegularExpressionMatch digits = zeros.match(code);
  return {code.contains(u'y') || code.contains(u'd'), code.contains(u'h') || code.contains(u's'),
          static_cast<int>(digits.capturedLength(1)), static_cast<int>(digits.capturedLength(2))};
}

}  // namespace

WorkbookPart::WorkbookPart(const QString& file, const QString& name)
    : file_(file), archive_(unzOpen64(QFile::encodeName(file).constData()), unzClose) {
  if (!archive_) refuseDamaged(file);
  unz_file_info64 info{};
  isOpen_ = unzLocateFile(archive_.get(), name.toUtf8().constData(), 2) == UNZ_OK &&
            unzGetCurrentFileInfo64(archive_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK &&
            unzOpenCurrentFile(archive_.get()) == UNZ_OK;
  size_ = info.uncompressed_size;
  refuseIfOverpacked(file, std::min<std::size_t>(info.compressed_size, QFile(file).size()), size_);
  open(ReadOnly);
  xml_.setDevice(this);
}

qint64 WorkbookPart::readData(char* bytes, qint64 size) {
  if (!isOpen_) return -1;
  const int count = unzReadCurrentFile(archive_.get(), bytes, static_cast<unsigned>(size));
  if (count > 0 || size == 0) return count;
  isOpen_ = false;
  isDamaged_ = count < 0 || unzCloseCurrentFile(archive_.get()) != UNZ_OK;
  return -1;
}

bool WorkbookPart::find(QStringView element) {
  while (!xml_.atEnd()) {
    if (xml_.readNext() == QXmlStreamReader::StartElement && xml_.name() == element) return true;
  }
  readAll();
  requireSound();
  return false;
}

void WorkbookPart::requireSound() const {
  if (isDamaged_ || (xml_.hasError() && size_ > 0)) refuseDamaged(file_);
}

Workbook::Workbook(const QString& file) : file_(file) {
  QMap<QString, QString> sheetParts;
  for (WorkbookPart links(file, "xl/_rels/workbook.xml.rels"); links.find(u"Relationship");) {
    const QXmlStreamAttributes link = links.xml().attributes();
    const QString target = link.value("Target").toString();
    const QString part = target.startsWith(u'/') ? target.mid(1) : "xl/" + target;
    if (link.value("Type").endsWith(u"/worksheet")) sheetParts[link.value("Id").toString()] = part;
    if (link.value("Type").endsWith(u"/sharedStrings")) stringsPart_ = part;
    if (link.value("Type").endsWith(u"/styles")) stylesPart_ = part;
  }
  for (WorkbookPart book(file, "xl/workbook.xml"); book.find(u"workbookPr");) {
    const QString value = book.xml().attributes().value("date1904").toString();
    countsFrom1904_ = countsFrom1904_ || value == u"1" || value == u"true";
  }
  for (WorkbookPart book(file, "xl/workbook.xml"); book.find(u"sheet");) {
    const QXmlStreamAttributes sheet = book.xml().attributes();
    for (const QXmlStreamAttribute& attribute : sheet) {
      const QString part = attribute.name() == u"id" ? sheetParts.value(attribute.value().toString()) : QString();
      if (!part.isEmpty() && !sheet.value("state").endsWith(u"idden"))
        sheets_.push_back({sheet.value("name").toString(), part});
    }
  }
  if (sheets_.empty()) refuseDamaged(file);
}

void Workbook::readStringsAndStyles() {
  for (WorkbookPart strings(file_, stringsPart_); strings.find(u"si");) {
    strings_.append(readRichText(strings.xml()).toStdString());
    stringEnds_.push_back(strings_.size());
  }
  QMap<int, QString> codes;
  for (WorkbookPart styles(file_, stylesPart_); styles.find(u"numFmts");) {
    for (; styles.xml().readNextStartElement(); styles.xml().skipCurrentElement()) {
      const QXmlStreamAttributes format = styles.xml().attributes();
      codes[format.value("numFmtId").toInt()] = format.value("formatCode").toString();
    }
  }
  for (WorkbookPart styles(file_, stylesPart_); styles.find(u"cellXfs");) {
    for (; styles.xml().readNextStartElement(); styles.xml().skipCurrentElement()) {
      const int number = styles.xml().attributes().value("numFmtId").toInt();
      formats_.push_back(formatOf(codes.value(number, builtInFormat(number))));
    }
  }
}

bool holdsWholeSheet(const QString& file, std::size_t rows) {
  Workbook book(file);
  book.readStringsAndStyles();
  WorkbookPart sheet(file, book.sheets().front().part);
  constexpr QByteArrayView rowStart = "<row r=";
  constexpr QByteArrayView end = "</worksheet>";
  QByteArray tail;
  for (QByteArray more; !(more = sheet.readSome()).isEmpty(); tail = (tail + more).right(end.size() + 1))
    rows -= static_cast<std::size_t>((tail.right(rowStart.size() - 1) + more).count(rowStart));
  return rows == 0 && tail.contains(end);
}

QString readRichText(QXmlStreamReader& xml) {
  QString text;
  for (int depth = 1; depth > 0 && !xml.atEnd();) {
    if (!xml.readNextStartElement()) {
      --depth;
    } else if (xml.name() == u"t") {
      text += xml.readElementText();
    } else if (xml.name() == u"r") {
      ++depth;
    } else {
      xml.skipCurrentElement();
    }
  }
  return unescapeCellText(text);
}

QString unescapeCellText(QString text) {
  for (qsizetype at = 0; (at = text.indexOf(u"_x", at)) >= 0 && at + 6 < text.size(); ++at) {
    bool isHex = false;
    const QChar letter(QStringView(text).mid(at + 2, 4).toUShort(&isHex, 16));
    if (isHex && text[at + 6] == u'_') text.replace(at, 7, letter);
  }
  return text;
}

}  // namespace zl
