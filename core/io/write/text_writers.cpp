#include "core/base/words.h"
#include "core/io/write/writers.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

/// `spell(rows, text)` makes the text of some rows that have been split.
template <class Spell>
std::size_t writeText(const RowStream& rows, OutputFile& out, Progress& progress, Spell spell) {
  struct alignas(64) Slot {
    ByteSink text;
  };
  std::vector<Slot> slots(pipelineSlots());
  return pumpRows(
      rows, progress,
      [&](RenderedRows& some, std::size_t slot) {
        some.split();
        slots[slot].text.clear();
        spell(some, slots[slot].text);
      },
      [&](RenderedRows&, std::size_t slot) { out.write(slots[slot].text.view()); });
}

/// Copies each row whole and swaps its commas, unless `isPlain` refuses a field or the row has a `special` byte.
template <class IsPlain, class AppendField>
void respell(const RenderedRows& rows, std::size_t width, char delimiter, char special, ByteSink& out, IsPlain isPlain,
             AppendField append) {
  for (std::size_t row = 0; row < rows.count(); ++row) {
    const std::string_view line = rows.fields(row, 0, width);
    unsigned char awkward = 0;
    for (const char byte : line)
      awkward |= static_cast<unsigned char>((byte == '"') | (byte == special) | (byte == '\\'));
    char* copy = out.extend(line.size() + 1);
    std::memcpy(copy, line.data(), line.size());
    for (std::size_t column = 0; column < width; ++column) {
      const Field field = rows.field(row, column);
      awkward |= static_cast<unsigned char>(!isPlain(field));
      copy[field.data() + field.size() - line.data()] = column + 1 < width ? delimiter : '\n';
    }
    if (awkward == 0) continue;
    out.truncate(out.size() - line.size() - 1);
    for (std::size_t column = 0; column < width; ++column) {
      append(column, rows.field(row, column));
      out.append(column + 1 < width ? delimiter : '\n');
    }
  }
}

bool needsJsonEscapes(std::string_view text) {
  unsigned char special = 0;
  for (const char byte : text)
    special |= static_cast<unsigned char>((byte == '"') | (byte == '\\') | (static_cast<unsigned char>(byte) < ' '));
  return special != 0;
}

void appendJsonString(ByteSink& out, std::string_view text) {
  out.append('"');
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') out.append('\\');
    if (byte == '\n') {
      out.append("\\n");
    } else if (static_cast<unsigned char>(byte) < ' ') {
      out.append(QString::asprintf("\\u%04x", byte).toStdString());
    } else {
      out.append(byte);
    }
  }
  out.append('"');
}

/// Only a declared number or boolean goes without quotes, and only if that loses nothing of its text.
bool appendJsonLiteral(ByteSink& out, std::string_view text, ColumnType type) {
  using Kind = ColumnType::Kind;
  const std::size_t before = out.size();
  if (type.isText() || type.kind >= Kind::Date || !appendRespelled(out, text, type)) return false;
  if (out.view().substr(before) == text && !text.ends_with("NaN") && !text.ends_with("Infinity")) return true;
  out.truncate(before);
  return false;
}

}  // namespace

void appendHeader(const Names& columns, char delimiter, ByteSink& out) {
  for (const std::string& name : columns) {
    appendField(out, name, delimiter);
    out.append(&name == &columns.back() ? '\n' : delimiter);
  }
}

std::size_t writeDelimited(const RowStream& rows, char delimiter, OutputFile& out, const WriteContext& context) {
  ByteSink header;
  appendHeader(rows.columns, delimiter, header);
  out.write(header.view());
  const std::string& marker = context.nullMarker;
  if (delimiter == ',' && marker == nullField) {
    return pumpRows(
        rows, context.progress, [](RenderedRows&, std::size_t) {},
        [&](RenderedRows& some, std::size_t) { out.write(some.lines()); });
  }
  return writeText(rows, out, context.progress, [&](const RenderedRows& some, ByteSink& text) {
    std::string scratch;
    const auto isPlain = [&](Field field) { return field != "NULL" && field != marker; };
    respell(some, rows.columns.size(), delimiter, '\t', text, isPlain, [&](std::size_t, Field field) {
      if (field == nullField) return text.append(marker);
      const std::string_view value = unquote(field, scratch);
      // Readers of tab-separated text may take these for NULL and for escapes.
      const bool needsQuotes = delimiter == '\t' && (value == "NULL" || value.find('\\') != std::string_view::npos);
      appendField(text, value, delimiter, needsQuotes ? value : marker);
    });
  });
}

std::size_t writeHiveText(const RowStream& rows, OutputFile& out, const WriteContext& context) {
  return writeText(rows, out, context.progress, [&](const RenderedRows& some, ByteSink& text) {
    std::string scratch;
    const auto isPlain = [](Field) { return true; };
    respell(some, rows.columns.size(), '\x01', '\x01', text, isPlain, [&](std::size_t column, Field field) {
      const std::string_view value = unquote(field, scratch);
      if (field != nullField && (value == nullField || value.find_first_of("\n\r\x01") != std::string_view::npos)) {
        refuseValue(out.path(), rows.columns[column], value,
                    say("would read as NULL or split its row in Hive's text. Write the folder as Parquet or ORC."));
      }
      text.append(value);
    });
  });
}

std::size_t writeJsonLines(const RowStream& rows, OutputFile& out, const WriteContext& context) {
  Names keys;
  for (const std::string& name : rows.columns) {
    ByteSink key;
    key.append(keys.empty() ? '{' : ',');
    appendJsonString(key, name);
    key.append(':');
    keys.emplace_back(key.view());
  }
  return writeText(rows, out, context.progress, [&](const RenderedRows& some, ByteSink& text) {
    std::string scratch;
    for (std::size_t row = 0; row < some.count(); ++row) {
      const bool isPlain = !needsJsonEscapes(some.fields(row, 0, keys.size()));
      for (std::size_t column = 0; column < keys.size(); ++column) {
        const Field field = some.field(row, column);
        text.appendShort(keys[column]);
        if (isPlain && rows.types[column].isText()) {
          text.append('"');
          text.appendShort(field);
          text.append('"');
        } else if (field == nullField) {
          text.append("null");
        } else if (!appendJsonLiteral(text, field, rows.types[column])) {
          appendJsonString(text, field.starts_with('"') ? unquote(field, scratch) : field);
        }
      }
      text.append("}\n");
    }
  });
}

}  // namespace zl
