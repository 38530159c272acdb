#include "core/io/csv_writer.h"

#include <QFileInfo>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// Rewrites lines of images with another delimiter or NULL marker.
void respell(std::string_view lines, char delimiter, std::string_view nullMarker, ByteSink& out) {
  std::string scratch;
  bool inQuotes = false;
  for (std::size_t begin = 0, at = 0; at < lines.size(); ++at) {
    inQuotes ^= lines[at] == '"';
    if (inQuotes || (lines[at] != ',' && lines[at] != '\n')) continue;
    const Field field = lines.substr(begin, at - begin);
    if (field == nullField) {
      out.append(nullMarker);
    } else if (delimiter == '\t' && field == "NULL") {
      out.append("\"NULL\"");
    } else {
      appendField(out, unquote(field, scratch), delimiter, nullMarker);
    }
    out.append(lines[at] == ',' ? delimiter : '\n');
    begin = at + 1;
  }
}

}  // namespace

DayFields::DayFields(const Conventions& conventions, DayRange usual)
    : conventions_(conventions), first_(usual.first - 1) {
  spelled_.push_back(spell(Day::open()));
  for (Day day = first_; day <= usual.last; ++day) spelled_.push_back(spell(day));
}

std::string DayFields::spell(Day day) const {
  ByteSink field;
  field.append(',');
  if (const Value text = conventions_.spell(day)) {
    appendField(field, *text);
  } else {
    field.append(nullField);
  }
  return std::string(field.view());
}

void appendHeader(const std::vector<std::string>& columns, char delimiter, ByteSink& out) {
  for (const std::string& name : columns) {
    appendField(out, name, delimiter);
    out.append(&name == &columns.back() ? '\n' : delimiter);
  }
}

CsvStyle csvStyleFor(const QString& path, const TextOptions& options) {
  const QString extension = QFileInfo(path).suffix().toLower();
  if (QStringList{"xlsx", "xls", "parquet", "orc", "json", "jsonl", "sqlite", "db", "gz", "zip"}.contains(extension)) {
    throw UserError(path, 0, say("only CSV and TSV can be written. End the name in .csv or .tsv."));
  }
  return {extension == u"tsv" ? '\t' : ',', options.nullMarker.value_or(std::string(nullField))};
}

std::size_t writeCsv(const RowStream& rows, const CsvStyle& style, OutputFile& out, Progress& progress) {
  const char delimiter = style.delimiter;
  const std::string& nullMarker = style.nullMarker;
  const bool asImages = delimiter == ',' && nullMarker == nullField;

  ByteSink header;
  appendHeader(rows.columns, delimiter, header);
  out.write(header.view());

  struct alignas(64) Slot {
    Piece units;
    std::size_t rows = 0;
    ByteSink lines;
    ByteSink respelled;
  };
  // Pieces are sized by the last one's bytes: small ones waste system calls, and large ones leave the cache.
  constexpr std::size_t bytesPerPiece = std::size_t{384} * 1024;
  std::atomic<std::size_t> unitsPerPiece = 256;
  std::vector<Slot> slots(pipelineSlots());
  std::size_t next = 0;
  std::size_t written = 0;
  progress.begin(say("Writing"));
  runPipeline(
      [&](std::size_t slot) {
        progress.report(next, rows.units);
        slots[slot].units = {0, next, std::min(rows.units, next + unitsPerPiece)};
        return std::exchange(next, slots[slot].units.end) < rows.units;
      },
      [&](std::size_t number) {
        Slot& slot = slots[number];
        slot.lines.clear();
        slot.respelled.clear();
        slot.rows = rows.render(slot.units, slot.lines);
        if (!asImages) respell(slot.lines.view(), delimiter, nullMarker, slot.respelled);
      },
      [&](std::size_t slot) {
        out.write((asImages ? slots[slot].lines : slots[slot].respelled).view());
        written += slots[slot].rows;
        const Piece units = slots[slot].units;
        unitsPerPiece = std::clamp<std::size_t>(
            (units.end - units.begin) * bytesPerPiece / (slots[slot].lines.size() + 1), 16, 8192);
      });
  out.commit();
  return written;
}

}  // namespace zl
