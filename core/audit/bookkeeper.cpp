#include "core/audit/bookkeeper.h"

#include <map>
#include <numeric>

#include "core/model/typed_text.h"

namespace zl {
namespace {

using Kind = Bookkeeping::Kind;

Version asStored(const Record* record) { return {record, record->interval()}; }

std::vector<Columns> likelyHashedColumns(const Schema& schema) {
  Columns all(schema.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Columns> choices{all, all, schema.tracked, schema.key, schema.key};
  std::erase_if(choices[1], [&](std::size_t column) { return schema.isKey(column); });
  choices[3].push_back(HashRecipe::startColumn);
  if (!schema.modifyTime) return choices;
  choices[4].push_back(*schema.modifyTime);
  for (const std::size_t choice : {0, 1})
    std::erase(choices.emplace_back(Columns(choices[choice])), *schema.modifyTime);
  return choices;
}

/// The database hashed a time as it prints it, which may not be how it was exported.
std::vector<DateStyle> likelyStartStyles(const Conventions& conventions) {
  std::vector<DateStyle> styles{conventions.dateStyle};
  for (const std::string zone : {"", "+00"}) {
    for (const std::string fraction : {".000", ".000000", ".000000000", ""})
      styles.emplace_back(("2000-01-01 00:00:00" + fraction).append(zone), DateOrder::YearFirst);
  }
  return styles;
}

std::optional<HashRecipe> findRecipe(const Conventions& conventions, const Schema& schema, const Bookkeeping& column,
                                     const Versions& sample) {
  const std::string example = conventions.valueIn(column, sample.front()).value_or("");
  const std::map<std::size_t, QCryptographicHash::Algorithm> bySize{
      {32, QCryptographicHash::Md5}, {40, QCryptographicHash::Sha1}, {64, QCryptographicHash::Sha256}};
  if (!bySize.contains(example.size())) return std::nullopt;
  std::optional<HashRecipe> best;
  std::ptrdiff_t bestHits = std::ssize(sample) * 4 / 5;
  for (const Columns& columns : likelyHashedColumns(schema)) {
    const bool hasStart = !columns.empty() && columns.back() == HashRecipe::startColumn;
    for (const DateStyle& style : hasStart ? likelyStartStyles(conventions) : std::vector<DateStyle>(1)) {
      for (const char* separator : {"|", "||", "", ",", "-", "_", "#", ";", "~", "\x01"}) {
        for (const bool skipsNull : {false, true}) {
          const HashRecipe recipe{bySize.at(example.size()),
                                  columns,
                                  separator,
                                  style,
                                  skipsNull,
                                  example.find_first_of("ABCDEF") != std::string::npos};
          const auto fits = [&](const Version& row) { return recipe.of(row) == conventions.valueIn(column, row); };
          if (std::none_of(sample.begin(), sample.begin() + std::min<std::ptrdiff_t>(3, std::ssize(sample)), fits))
            continue;
          if (const auto hits = std::ranges::count_if(sample, fits); hits > bestHits)
            std::tie(best, bestHits) = std::pair(recipe, hits);
        }
      }
    }
  }
  return best;
}

void learnPartitionValues(Conventions& conventions, Bookkeeping& column, const InputFile& table) {
  const auto place = static_cast<std::size_t>(&column - conventions.bookkeeping.data());
  std::set<Field> seen;
  std::array<Field, 2> recent;
  for (const KeyedEntry& entry : table.entries) {
    const Field field = fieldAt(entry.record->extraFields(), place);
    if (std::exchange(recent[entry.record->interval().isOpen() ? 1 : 0], field) != field || field.empty())
      seen.insert(field);
  }
  for (const Field field : seen) {
    const Value value = decode(field);
    if (column.kind != Kind::Current) {
      if (!parseTime(value.value_or("")) && std::ranges::count(conventions.markers, value) == 0)
        conventions.markers.push_back(value);
    } else if (oppositeState(field, false) && !seen.contains(column.whenClosed.value_or(""))) {
      column.whenClosed = value;
    } else if (value != column.whenOpen && value != column.whenClosed) {
      conventions.foreignFolder = column.name;
    }
  }
}

std::optional<std::int64_t> numberIn(const Conventions& conventions, const Bookkeeping& column, const Version& row) {
  return parseInteger(conventions.valueIn(column, row).value_or(""), {ColumnType::Kind::Integer, 32});
}

/// A close-out's copy is no new version.
bool isCarried(const Conventions& conventions, const Version& before, const Version& row) {
  return before.interval.end == row.interval.start && conventions.closesOutOn(row.interval.start.day()) &&
         before.image() == row.image();
}

/// Old versions may have been purged, so the numbers start where most of the stored ones say.
std::vector<std::int64_t> versionNumbers(const Conventions& conventions, const Bookkeeping& column,
                                         const Versions& stored, const Versions& rows) {
  std::vector<std::int64_t> numbers(rows.size());
  std::vector<std::int64_t> votes;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (at > 0) numbers[at] = numbers[at - 1] + (isCarried(conventions, rows[at - 1], rows[at]) ? 0 : 1);
    const auto same =
        std::ranges::find(stored, rows[at].interval.start, [](const Version& row) { return row.interval.start; });
    const auto number = same == stored.end() ? std::nullopt : numberIn(conventions, column, *same);
    if (number && *number - numbers[at] >= (at == 0 ? 0 : 1)) votes.push_back(*number - numbers[at]);
  }
  const bool startsAtOne = votes.empty() || std::ranges::count(votes, 1) > 0;
  for (std::int64_t& number : numbers) number += startsAtOne ? 1 : votes.front();
  return numbers;
}

/// The stored row that this one was made from.
const Version* donorOf(const Version& row, const Versions& stored, bool needsSameStart) {
  const Version* donor = nullptr;
  for (const Version& other : stored) {
    if (other.image() != row.image() || !other.record->hasBookkeeping()) continue;
    if (other.interval.start == row.interval.start) return &other;
    if (!needsSameStart && (!donor || other.interval.start < row.interval.start)) donor = &other;
  }
  return donor;
}

}  // namespace

void studyBookkeeping(Conventions& conventions, const Schema& schema, const InputFile& table) {
  constexpr std::size_t sampled = 200;
  Versions sample;
  for (std::size_t at = 0; at < table.entries.size(); at += 1 + table.entries.size() / sampled)
    sample.push_back(asStored(table.entries[at].record));
  for (Bookkeeping& column : conventions.bookkeeping) {
    if (column.kind == Kind::Hash && !sample.empty()) column.recipe = findRecipe(conventions, schema, column, sample);
    if (column.isStored && std::ranges::count(conventions.partitionColumns, column.name) > 0)
      learnPartitionValues(conventions, column, table);
  }
}

void checkBookkeeping(const Conventions& conventions, KeyIndex key, const Versions& rows, bool withNumbers,
                      Findings& found) {
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Version& row = rows[at];
    if (!row.isAsStored() || !row.interval.isReadable()) continue;
    const auto isNumberedRight = [&](const Bookkeeping& column) {
      const std::optional<std::int64_t> number = numberIn(conventions, column, row);
      if (!number || at == 0 || !rows[at - 1].isAsStored()) return number.has_value();
      const std::int64_t before = numberIn(conventions, column, rows[at - 1]).value_or(*number - 1);
      return number == before + 1 || (number == before && isCarried(conventions, rows[at - 1], row)) ||
             (number == 1 && rows[at - 1].interval.end < row.interval.start);
    };
    const auto wrong = std::ranges::find_if_not(conventions.bookkeeping, [&](const Bookkeeping& column) {
      return column.kind == Kind::VersionNumber ? !withNumbers || isNumberedRight(column)
                                                : conventions.isTrue(column, row);
    });
    if (wrong == conventions.bookkeeping.end()) continue;
    const bool isMisfiled = conventions.partitionOf(row) != conventions.partitionFor(row.interval);
    found.push_back({row, nullptr, key, (row.interval.isOpen() ? row.interval.start : row.interval.end).day(),
                     isMisfiled ? FindingKind::WrongPartition : FindingKind::WrongBookkeeping});
  }
}

const Bookkeeping* keepBooks(const Conventions& conventions, const Versions& stored, Versions& rows,
                             SharedArena& arena) {
  std::vector<ByteSink> books(rows.size());
  for (const Bookkeeping& column : conventions.bookkeeping) {
    if (!column.isStored) break;
    const auto numbers = column.kind == Kind::VersionNumber ? versionNumbers(conventions, column, stored, rows)
                                                            : std::vector<std::int64_t>();
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const Version* donor = donorOf(rows[at], stored, column.isUnique || column.recipe);
      if (!column.canBeMade() && !donor) return &column;
      Value value;
      if (column.followsFromRow()) {
        const bool holds = rows[at].isAsStored() && conventions.isTrue(column, rows[at]);
        value = holds ? conventions.valueIn(column, rows[at]) : conventions.trueValue(column, rows[at]);
      } else if (!numbers.empty()) {
        value = std::to_string(numbers[at]);
      } else {
        value = donor ? conventions.valueIn(column, *donor) : column.recipe->of(rows[at]);
      }
      appendValue(books[at], value);
      books[at].append(',');
    }
  }

  for (std::size_t at = 0; at < rows.size() && books[at].size() > 0; ++at) {
    const std::string_view fields = books[at].view().substr(0, books[at].size() - 1);
    const auto same = std::ranges::find_if(stored, [&](const Version& row) {
      return row == rows[at] && row.isAsStored() && row.record->extraFields() == fields;
    });
    RecordHeader header = rows[at].record->header();
    header.interval = rows[at].interval;
    header.type = RecordType::Stored;
    header.extraSize = fields.size();
    rows[at].record =
        same != stored.end() ? same->record : arena.add(header, std::string(rows[at].image()).append(fields));
  }
  return nullptr;
}

}  // namespace zl
