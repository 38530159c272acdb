#include "core/modelling/totals.h"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <charconv>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/typed_text.h"
#include "core/modelling/row_index.h"

namespace zl {
namespace {

using Wide = absl::int128;

/// Sums are kept with this many digits after the point, which leaves 19 before it.
constexpr int fullScale = 18;
constexpr int mostDigits = 37;

Wide powerOfTen(int exponent) {
  static const auto powers = [] {
    std::array<Wide, mostDigits + 1> all{1};
    for (std::size_t at = 1; at < all.size(); ++at) all.at(at) = all.at(at - 1) * 10;
    return all;
  }();
  return powers.at(static_cast<std::size_t>(exponent));
}

struct Amount {
  Wide units;
  /// The digits that it was written with after the point.
  int scale;
};

/// 12.50, -3 or 1.5E3, exactly.
std::optional<Amount> parseAmount(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  int exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const std::string_view digits = text.substr(mark + (text.substr(mark + 1).starts_with('+') ? 2 : 1));
    const auto [rest, error] = std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    if (error != std::errc() || rest != digits.data() + digits.size() || exponent < -99 || exponent > 99)
      return std::nullopt;
    text = text.substr(0, mark);
  }
  const std::size_t point = text.find('.');
  const int count =
      static_cast<int>(std::min<std::size_t>(text.size(), 999)) - (point == std::string_view::npos ? 0 : 1);
  const int scale = (point == std::string_view::npos ? 0 : count - static_cast<int>(point)) - exponent;
  if (count == 0 || scale > fullScale || count + fullScale - scale > mostDigits) return std::nullopt;
  Wide units = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at == point) continue;
    if (text[at] < '0' || text[at] > '9') return std::nullopt;
    units = units * 10 + (text[at] - '0');
  }
  return Amount{(isNegative ? -units : units) * powerOfTen(fullScale - scale), std::max(scale, 0)};
}

/// One column's sums, by member. The last is the unknown one's.
struct Sums {
  std::vector<Wide> byMember;
  int scale = 0;

  void add(std::size_t member, Amount amount) {
    Wide& sum = byMember[member] += amount.units;
    scale = std::max(scale, amount.scale);
    if (sum >= powerOfTen(mostDigits) || -sum >= powerOfTen(mostDigits))
      throw UserError(say("A total has over %1 digits before the point. Give the amounts in a larger unit.",
                          mostDigits - fullScale));
  }
};

/// For each row of `table`, the member that it names, or the count of members.
Buffer<KeyIndex> membersOfRows(const Relation& table, const SharedRelation& members) {
  const RowIndex index(members);
  const std::size_t column = table.column(members->schema().names[members->schema().key.front()], "--to");
  Buffer<KeyIndex> keyOfRow(members->rows().size());
  for (KeyIndex key = 0; key < members->keyCount(); ++key) keyOfRow[members->firstRowOf(key)] = key;
  Buffer<KeyIndex> found(table.rows().size());
  forEachPiece(found.size(), 1 << 14, [&](Piece piece) {
    for (std::size_t at = piece.begin; at < piece.end; ++at) {
      if (at + 16 < piece.end) prefetchRecord(table.rows()[at + 16].record);
      const RowIndex::Range range = index.find(Fingerprint::of(fieldAt(table.rows()[at].image(), column)));
      found[at] = range.begin == range.end ? static_cast<KeyIndex>(members->keyCount()) : keyOfRow[range.begin];
    }
  });
  return found;
}

std::vector<Sums> addUp(const SummedFacts& summed, const SharedRelation& table, const SharedRelation& members,
                        Unmatched& unmatched, Progress& progress) {
  const Buffer<KeyIndex> memberOfRow = membersOfRows(*table, members);
  const std::size_t unknown = members->keyCount();
  struct alignas(64) Slot {
    std::vector<std::pair<std::size_t, Amount>> amounts;
    Unmatched unmatched;
  };
  std::vector<Slot> slots(pipelineSlots());
  std::vector<Sums> sums(summed.sums.size(), {std::vector<Wide>(unknown + 1)});
  const auto parse = [&](RowBlock& block, std::span<const Match> matches, std::size_t slot) {
    for (const Match* match = matches.data(); const RowBlock::Row row : block.rows()) {
      const std::size_t member = match->row == Match::none ? unknown : memberOfRow[match->row];
      ++match;
      if (member == unknown) slots[slot].unmatched.add({1, row.line});
      for (const std::size_t column : summed.sums) {
        const std::string_view text = block.isNull(block.raw(row, column)) ? "" : trimmed(block.value(row, column));
        const std::optional<Amount> amount = text.empty() ? Amount{} : parseAmount(text);
        if (!amount)
          block.refuse(
              row, column,
              say("%1 is not a number to add up. Write it like 1234.50, with at most 18 digits on either side.",
                  cited(text)));
        slots[slot].amounts.emplace_back(member, *amount);
      }
    }
  };
  matchFacts(summed.facts, {{{}, table}}, progress, parse, [&](std::size_t slot) {
    for (std::size_t column = 0; const auto& [member, amount] : slots[slot].amounts) {
      sums[column].add(member, amount);
      column = column + 1 == sums.size() ? 0 : column + 1;
    }
    slots[slot].amounts.clear();
    unmatched.add(std::exchange(slots[slot].unmatched, {}));
  });
  return sums;
}

std::string nameOfSum(const SummedFacts& summed, std::size_t column, const std::vector<SummedFacts>& all) {
  const std::string& name = summed.facts.layout().columns[column];
  const bool isShared = std::ranges::any_of(all, [&](const SummedFacts& other) {
    const std::optional<std::size_t> place = findName(other.facts.layout().columns, name);
    return &other != &summed && place && std::ranges::count(other.sums, *place) > 0;
  });
  return isShared ? summed.name + '_' + name : name;
}

}  // namespace

ModelTable totalByMember(const SharedRelation& table, const SharedRelation& members,
                         const std::vector<SummedFacts>& facts, QStringList& notices, Progress& progress) {
  RowStream stream{"totals", members->schema().names, members->schema().types, members->keyCount()};
  const auto columns = std::make_shared<std::vector<Sums>>();
  for (const SummedFacts& summed : facts) {
    Unmatched unmatched;
    for (auto column = summed.sums.begin();
         Sums & sums : addUp(summed, summed.isAtLevel ? members : table, members, unmatched, progress)) {
      stream.columns.push_back(unusedName(nameOfSum(summed, *column++, facts), stream.columns));
      stream.types.push_back({ColumnType::Kind::Decimal, mostDigits + 1, sums.scale});
      columns->push_back(std::move(sums));
    }
    notices += unmatched.notices(summed.facts);
    if (unmatched.count > 0) stream.units = members->keyCount() + 1;
  }
  stream.render = [members, columns](Piece keys, ByteSink* lines) {
    for (std::size_t key = keys.begin; lines && key < keys.end; ++key) {
      if (key < members->keyCount()) lines->append(members->rowsOf(key).back().image());
      for (std::size_t column = 0; key == members->keyCount() && column < members->schema().size(); ++column)
        lines->append(column == 0 ? "\\N" : ",\\N");
      for (const Sums& sums : *columns) {
        const Wide units = sums.byMember[key] / powerOfTen(fullScale - sums.scale);
        lines->append(',');
        appendDecimal(*lines, {absl::Int128High64(units), absl::Int128Low64(units)}, sums.scale);
      }
      lines->append('\n');
    }
    return keys.end - keys.begin;
  };
  return {std::move(stream), keyNamesOf(members->schema()), std::nullopt};
}

}  // namespace zl
