#include "core/sql/console/virtual_table.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>

#include "core/io/sqlite.h"

namespace zl {
namespace {

constexpr const char* collation = "numbers_first";
constexpr const char* numberCollation = "numbers";

/// Without the zeros that do not count.
struct Numeral {
  bool isNegative;
  std::string_view whole;
  std::string_view fraction;
};

std::optional<Numeral> numeralOf(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  text.remove_prefix(isNegative ? 1 : 0);
  const auto isDigit = [](char byte) { return byte >= '0' && byte <= '9'; };
  std::string_view whole(text.begin(), std::ranges::find_if_not(text, isDigit));
  if (whole.empty() || (whole.size() < text.size() && text[whole.size()] != '.')) return std::nullopt;
  const std::string_view fraction = text.substr(std::min(text.size(), whole.size() + 1));
  if (!std::ranges::all_of(fraction, isDigit)) return std::nullopt;
  while (whole.starts_with('0')) whole.remove_prefix(1);
  return Numeral{isNegative, whole, fraction.substr(0, fraction.find_last_not_of('0') + 1)};
}

int compareNumbers(std::string_view a, std::string_view b) {
  const std::optional<Numeral> left = numeralOf(a);
  const std::optional<Numeral> right = numeralOf(b);
  if (left.has_value() != right.has_value()) return left ? -1 : 1;
  if (!left || !right) return a.compare(b);
  if (left->isNegative != right->isNegative) return left->isNegative ? -1 : 1;
  const auto order = std::tuple(left->whole.size(), left->whole, left->fraction) <=>
                     std::tuple(right->whole.size(), right->whole, right->fraction);
  if (order == 0) return 0;
  return (order < 0) != left->isNegative ? -1 : 1;
}

template <auto Compare>
int collate(void* /*context*/, int sizeOfA, const void* a, int sizeOfB, const void* b) {
  return Compare({static_cast<const char*>(a), static_cast<std::size_t>(sizeOfA)},
                 {static_cast<const char*>(b), static_cast<std::size_t>(sizeOfB)});
}

const char* collationOf(const ConsoleTable& table, const std::string& column) {
  const auto found = table.comparisons.find(column);
  if (found == table.comparisons.end()) return collation;
  return found->second == Comparison::AsNumbers ? numberCollation : "BINARY";
}

struct Table : sqlite3_vtab {
  ConsoleTable* source;
};

struct Cursor : sqlite3_vtab_cursor {
  std::unique_ptr<ConsoleScan> scan;
  bool hasRow = false;

  ByteSink image;
  /// Empty until a column of this row is asked for.
  std::vector<Field> fields;
  std::string scratch;

  ConsoleTable& source() const { return *static_cast<Table*>(pVtab)->source; }
};

/// No exception may pass through SQLite.
template <class Work>
int guarded(Work work) noexcept {
  try {
    work();
    return SQLITE_OK;
  } catch (const std::bad_alloc&) {
    return SQLITE_NOMEM;
  } catch (const std::exception&) {
    return SQLITE_INTERRUPT;
  }
}

int connect(sqlite3* database, void* source, int /*count*/, const char* const* /*arguments*/, sqlite3_vtab** made,
            char** /*error*/) {
  auto* table = static_cast<ConsoleTable*>(source);
  std::vector<std::string> columns;
  for (const std::string& name : table->columns)
    columns.push_back(fmt::format("{} TEXT COLLATE {}", SqliteFile::name(name), collationOf(*table, name)));
  const int status =
      sqlite3_declare_vtab(database, fmt::format("CREATE TABLE x ({})", fmt::join(columns, ", ")).c_str());
  if (status == SQLITE_OK) *made = new Table{{}, table};
  return status;
}

std::optional<Bound::Is> relationOf(int operation) {
  switch (operation) {
    case SQLITE_INDEX_CONSTRAINT_EQ: return Bound::Is::Equal;
    case SQLITE_INDEX_CONSTRAINT_LT: return Bound::Is::Below;
    case SQLITE_INDEX_CONSTRAINT_LE: return Bound::Is::AtMost;
    case SQLITE_INDEX_CONSTRAINT_GT: return Bound::Is::Above;
    case SQLITE_INDEX_CONSTRAINT_GE: return Bound::Is::AtLeast;
    default: return std::nullopt;
  }
}

/// The plan is a column and a relation for each argument, as numbers in a text.
int choosePlan(sqlite3_vtab* table, sqlite3_index_info* info) {
  const ConsoleTable& source = *static_cast<Table*>(table)->source;
  std::string plan;
  std::set<std::size_t> known;
  for (int at = 0, used = 0; at < info->nConstraint; ++at) {
    const auto column = static_cast<std::size_t>(info->aConstraint[at].iColumn);
    const std::optional<Bound::Is> is = relationOf(info->aConstraint[at].op);
    if (!is || info->aConstraint[at].usable == 0 || std::string_view(sqlite3_vtab_collation(info, at)) != collation)
      continue;
    const bool namesKey = is == Bound::Is::Equal && std::ranges::count(source.key, column) > 0;
    // A list of dates would mean one whole scan for each.
    if (!namesKey && (std::ranges::count(source.dates, column) == 0 || sqlite3_vtab_in(info, at, -1) != 0)) continue;
    if (namesKey) known.insert(column);
    plan += fmt::format("{} {} ", column, static_cast<int>(*is));
    info->aConstraintUsage[at].argvIndex = ++used;
  }
  const bool readsOneKey = !source.key.empty() && known.size() == source.key.size();
  info->estimatedRows = readsOneKey ? 5 : 1'000'000;
  info->estimatedCost = readsOneKey ? 10 : (plan.empty() ? 1e6 : 9e5);
  info->idxStr = sqlite3_mprintf("%s", plan.c_str());
  info->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

int next(sqlite3_vtab_cursor* base) {
  auto& cursor = *static_cast<Cursor*>(base);
  cursor.fields.clear();

  return guarded([&] { cursor.hasRow = cursor.scan->next(); });
}

int filter(sqlite3_vtab_cursor* base, int /*number*/, const char* plan, int count, sqlite3_value** values) {
  auto& cursor = *static_cast<Cursor*>(base);
  const int status = guarded([&] {
    Bounds bounds;
    for (sqlite3_value* value : std::span(values, count)) {
      char* rest = nullptr;
      const std::size_t column = std::strtoul(plan, &rest, 10);
      const auto is = static_cast<Bound::Is>(std::strtoul(rest, &rest, 10));
      plan = rest;
      const int type = sqlite3_value_type(value);
      // Nothing compares with NULL, and no key is empty.
      if (type == SQLITE_NULL && is == Bound::Is::Equal) bounds.push_back({column, is, {}});
      if (type != SQLITE_TEXT && type != SQLITE_INTEGER) continue;
      const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
      bounds.push_back({column, is, std::string(text, sqlite3_value_bytes(value))});
    }
    cursor.scan = cursor.source().scan(std::move(bounds));
  });
  return status == SQLITE_OK ? next(base) : status;
}

int valueOf(sqlite3_vtab_cursor* base, sqlite3_context* context, int column) {
  auto& cursor = *static_cast<Cursor*>(base);
  return guarded([&] {
    if (cursor.fields.empty()) {
      cursor.image.clear();
      cursor.scan->append(cursor.image);
      cursor.fields.resize(cursor.source().columns.size());
      for (FieldReader reader(cursor.image.view()); Field & field : cursor.fields) field = reader.next();
    }
    if (cursor.fields[column] == nullField) return sqlite3_result_null(context);
    const std::string_view text = unquote(cursor.fields[column], cursor.scratch);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant
    sqlite3_result_text(context, text.empty() ? "" : text.data(), static_cast<int>(text.size()), SQLITE_TRANSIENT);
  });
}

const sqlite3_module module{
    .xConnect = connect,
    .xBestIndex = choosePlan,
    .xDisconnect = [](sqlite3_vtab* table) { return guarded([&] { delete static_cast<Table*>(table); }); },
    .xOpen = [](sqlite3_vtab*, sqlite3_vtab_cursor** made) { return guarded([&] { *made = new Cursor{}; }); },
    .xClose = [](sqlite3_vtab_cursor* cursor) { return guarded([&] { delete static_cast<Cursor*>(cursor); }); },
    .xFilter = filter,
    .xNext = next,
    .xEof = [](sqlite3_vtab_cursor* cursor) { return static_cast<Cursor*>(cursor)->hasRow ? 0 : 1; },
    .xColumn = valueOf,
    .xRowid = [](sqlite3_vtab_cursor* cursor,
                 sqlite3_int64* id) { return guarded([&] { *id = static_cast<Cursor*>(cursor)->scan->identity(); }); },
};

}  // namespace

int compareValues(std::string_view a, std::string_view b) {
  const int order = compareNumbers(a, b);
  return order == 0 ? a.compare(b) : order;
}

bool isPlainNumber(std::string_view text) {
  const bool isPadded = text.size() > 1 && text[0] == '0' && text[1] != '.';
  return !isPadded && numeralOf(text);
}

bool Bound::admits(const Value& other) const {
  if (!other) return false;
  const int order = compareValues(*other, value);
  return order == 0 ? is == Is::Equal || is == Is::AtMost || is == Is::AtLeast
                    : (order < 0 ? is == Is::Below || is == Is::AtMost : is >= Is::Above);
}

void addTables(sqlite3* database, const std::vector<std::unique_ptr<ConsoleTable>>& tables) {
  sqlite3_create_collation(database, collation, SQLITE_UTF8, nullptr, collate<compareValues>);
  sqlite3_create_collation(database, numberCollation, SQLITE_UTF8, nullptr, collate<compareNumbers>);
  for (const auto& table : tables) {
    sqlite3_create_module(database, table->name.c_str(), &module, table.get());
    // This declares it now, before an authorizer would take that for a change.
    sqlite3_exec(database, fmt::format("SELECT 1 FROM {} WHERE 0", table->name).c_str(), nullptr, nullptr, nullptr);
  }
}

}  // namespace zl
