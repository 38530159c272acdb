#pragma once

#include <QFileInfo>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/io/read/table_reader.h"
#include "core/model/input_file.h"
#include "core/model/schema.h"
#include "core/model/typed_text.h"

namespace zl {

/// Where one file keeps what its records need.
struct RecordColumns {
  Projection image;
  Columns key;
  Projection extra;
  /// The image's types, where the file may spell their values in other ways than their own. Otherwise empty.
  ColumnTypes respelled;
};

/// Turns rows into records for one pipeline slot.
class RecordBuilder {
 public:
  RecordBuilder(const RecordColumns& columns, std::uint32_t file) : columns_(&columns), file_(file) {}

  /// One for each row of the block, until the next call.
  std::span<const KeyCode> keysOf(RowBlock& block) {
    const std::span rows = block.rows();
    const RowBlock::RawColumn first = block.rawColumn(columns_->key.front());
    const bool mayBeNumbers = columns_->key.size() == 1 && !block.nullLooksLikeNumber();
    keys_.resize(rows.size());
    for (KeyCode* key = keys_.data(); const RowBlock::Row row : rows) {
      const std::optional<KeyCode> number = KeyCode::ofFewDigits(first[row]);
      *key++ = number && mayBeNumbers ? *number : keyOf(block, row);
    }
    return keys_;
  }

  KeyCode keyOf(RowBlock& block, RowBlock::Row row) const {
    const auto text = [&](std::size_t column) {
      return block.isNull(block.raw(row, column)) ? nullField : block.value(row, column);
    };
    KeyCode code = KeyCode::of(text(columns_->key.front()));
    for (std::size_t part = 1; part < columns_->key.size(); ++part) code = code.followedBy(text(columns_->key[part]));
    return code;
  }

  Record* add(RowBlock& block, RowBlock::Row row, RecordType type, Interval interval) {
    bytes_.clear();
    block.appendImage(row, columns_->image, bytes_);
    if (!columns_->respelled.empty()) respell();
    const std::size_t imageSize = bytes_.size();
    appendExtra(block, row);
    return store({interval, file_, row.line, imageSize, bytes_.size() - imageSize, type});
  }

  /// A record of no more than a table row's dates and extra fields. Rows that agree in those mostly share one.
  Record* addShape(RowBlock& block, RowBlock::Row row, Interval interval) {
    bytes_.clear();
    appendExtra(block, row);
    constexpr std::size_t slots = 1 << 14;
    if (shapes_.empty()) shapes_.resize(slots);
    Record*& shape =
        shapes_[qHash(interval.end.micros(), static_cast<std::size_t>(interval.start.micros()) * 31) % slots];
    if (!shape || shape->interval() != interval || shape->extraFields() != bytes_.view())
      shape = store({interval, file_, row.line, 0, bytes_.size(), RecordType::Stored});
    return shape;
  }

  /// Whether some part of the row's key is empty or NULL.
  bool hasBlankInKey(RowBlock& block, RowBlock::Row row) const {
    return std::ranges::any_of(columns_->key, [&](std::size_t column) {
      return block.isNull(block.raw(row, column)) || block.value(row, column).empty();
    });
  }

  void keep(Record* record, KeyCode key) { entries_.push_back({record, key}); }

  void keepIfKeyed(Record* record, KeyCode key, const Schema& schema) {
    if (key.isInteger() || !schema.lacksKey(record->image())) {
      keep(record, key);
    } else {
      keyless_.push_back(record);
    }
  }

  /// Returns the bytes that the records since the last call take, and will take to be grouped.
  std::size_t handOver(InputFile& file) {
    const std::size_t bytes = std::exchange(bytesKept_, 0) + entries_.size() * (sizeof(KeyedEntry) + 12);
    file.entries.insert(file.entries.end(), entries_.begin(), entries_.end());
    file.keyless.insert(file.keyless.end(), keyless_.begin(), keyless_.end());
    entries_.clear();
    keyless_.clear();
    return bytes;
  }
  RecordArena takeMemory() { return std::move(arena_); }

 private:
  void appendExtra(RowBlock& block, RowBlock::Row row) {
    if (columns_->extra.columns().empty()) return;
    const std::size_t before = bytes_.size();
    block.appendImage(row, columns_->extra, bytes_);
    if (bytes_.size() - before > UINT16_MAX)
      block.refuse(row, columns_->extra.columns().front(), say("the value is too long to be anything but data."));
  }

  Record* store(const RecordHeader& header) {
    bytesKept_ += Record::footprint(header.type, bytes_.size());
    return arena_.add(header, bytes_.view());
  }

  void respell() {
    std::swap(bytes_, unspelled_);
    bytes_.clear();
    FieldReader fields(unspelled_.view());
    for (const ColumnType& type : columns_->respelled) {
      const Field field = fields.next();
      // Text formats have no other way to leave a number or a date empty.
      const bool isEmptyValue = field.empty() && !type.isText() && type.kind != ColumnType::Kind::Binary;
      if (!appendRespelled(bytes_, field, type)) bytes_.append(isEmptyValue ? nullField : field);
      bytes_.append(',');
    }
    bytes_.truncate(bytes_.size() - 1);
  }

  const RecordColumns* columns_;
  std::uint32_t file_;
  RecordArena arena_;
  std::size_t bytesKept_ = 0;
  ByteSink bytes_;
  ByteSink unspelled_;
  Buffer<KeyCode> keys_;
  Buffer<KeyedEntry> entries_;
  std::vector<const Record*> keyless_;
  std::vector<Record*> shapes_;
};

/// Reads all of `reader` into `file`. Each slot has a copy of `parser`, whose `parse(block, builder)` is called
/// for every block; the copies are returned with whatever they gathered.
template <class Parser>
std::vector<Parser> readRecords(TableReader& reader, const RecordColumns& columns, std::uint32_t fileNumber,
                                const Parser& parser, InputFile& file, Progress& progress) {
  struct alignas(64) Slot {
    Parser parser;
    RecordBuilder builder;
  };
  file.path = reader.layout().path;
  progress.begin(say("Reading %1", QFileInfo(file.path).fileName()));
  // A generous guess, since room that is never written costs nothing and growing would copy it all.
  file.entries.reserve(reader.textSize() / (6 * reader.layout().columns.size()));
  std::vector<std::optional<Slot>> slots(pipelineSlots());
  // The first rows tell how much all will need.
  constexpr std::size_t enoughToTell = std::size_t{48} << 20;
  std::size_t kept = 0;
  reader.read(
      progress,
      [&](RowBlock& block, std::size_t number) {
        Slot& slot =
            slots[number] ? *slots[number] : slots[number].emplace(Slot{parser, RecordBuilder(columns, fileNumber)});
        slot.parser.parse(block, slot.builder);
      },
      [&](std::size_t number) {
        const std::size_t before =
            std::exchange(kept, kept + (slots[number] ? slots[number]->builder.handOver(file) : 0));
        if (const double share = reader.shareTaken();
            before < enoughToTell && kept >= enoughToTell && share > 0 && share < 1)
          requireMemory(static_cast<std::size_t>(static_cast<double>(kept) * (1 / share - 1)));
      });
  file.parts = reader.parts();
  std::vector<Parser> parsers;
  for (std::optional<Slot>& slot : slots) {
    if (!slot) continue;
    file.memory.push_back(slot->builder.takeMemory());
    parsers.push_back(std::move(slot->parser));
  }
  return parsers;
}

}  // namespace zl
