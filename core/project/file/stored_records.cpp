#include "core/project/file/stored_records.h"

#include <QtEndian>
#include <algorithm>

#include "core/project/file/stored_form.h"

namespace zl {
namespace {

constexpr std::size_t headerSize = 8 + 8 + 4 + 4 + 2 + 1;

bool hasFields(Image image, std::size_t count) {
  std::size_t commas = 0;
  unsigned awkward = 0;
  for (const char byte : image) {
    commas += byte == ',' ? 1 : 0;
    awkward |= static_cast<unsigned>(byte == '"') | static_cast<unsigned>(byte == '\n');
  }
  if (awkward == 0) return commas + 1 == count;
  commas = 0;
  bool inQuotes = false;
  for (char before = ','; const char byte : image) {
    if (!inQuotes && (byte == '\n' || (byte == '"' && before != ',' && before != '"'))) return false;
    inQuotes ^= byte == '"';
    commas += !inQuotes && byte == ',' ? 1 : 0;
    before = byte;
  }
  return !inQuotes && commas + 1 == count;
}

}  // namespace

bool isStorable(Interval interval, const Conventions& conventions) {
  constexpr std::int64_t farthest = Moment(Day::open(1'000'000'000 / 25)).micros();
  constexpr std::int32_t lastDate = 3'000'000;
  return std::ranges::all_of(std::array{interval.start, interval.end}, [&](Moment moment) {
    if (moment.micros() < -farthest || moment.micros() > farthest) return false;
    const Day day = moment.day();
    return day.isDate() ? std::abs(day.number()) < lastDate : std::cmp_less(day.spelling(), conventions.markers.size());
  });
}

void packRecord(const Record& record, ByteSink& out) {
  char* header = out.extend(headerSize);
  qToLittleEndian(record.start.micros(), header);
  qToLittleEndian(record.interval().end.micros(), header + 8);
  qToLittleEndian(record.line, header + 16);
  qToLittleEndian<std::uint32_t>(record.imageSize, header + 20);
  qToLittleEndian(record.extraSize, header + 24);
  header[26] = static_cast<char>(static_cast<int>(record.type) + 16 * record.daysAheadOfUtc);
  out.append(record.bytes());
}

Record* RecordUnpacker::next(std::uint32_t file, RecordArena& arena) {
  requireSound(rest_.size() >= headerSize);
  const char* header = rest_.data();
  requireSound(qFromLittleEndian<std::uint32_t>(header + 20) >> Record::sizeBits == 0);
  const RecordHeader read{
      {{Day(0), qFromLittleEndian<std::int64_t>(header)}, {Day(0), qFromLittleEndian<std::int64_t>(header + 8)}},
      file,
      qFromLittleEndian<std::uint32_t>(header + 16),
      qFromLittleEndian<std::uint32_t>(header + 20),
      qFromLittleEndian<std::uint16_t>(header + 24),
      static_cast<RecordType>(header[26] & 15)};
  const std::size_t size = read.imageSize + read.extraSize;
  requireSound(size <= rest_.size() - headerSize && read.type <= RecordType::Before &&
               isStorable(read.interval, inputs_->conventions));
  Record* record = arena.add(read, rest_.substr(headerSize, size));
  requireSound(hasFields(record->image(), inputs_->schema.size()));
  record->setDayInUtc(record->day() - (static_cast<std::int8_t>(header[26]) >> 4));
  rest_.remove_prefix(headerSize + size);
  return record;
}

}  // namespace zl
