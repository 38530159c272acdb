#include "core/io/log/json/json_source.h"

#include <QFileInfo>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/io/log/json/block_reader.h"
#include "core/model/date_text.h"

namespace zl {
namespace {

/// A restart repeats statements too, and one TRUNCATE may be told both as SQL and as an operation.
bool repeats(const LoggedStatement& a, const LoggedStatement& b) {
  return a.kind == b.kind && a.table == b.table && a.other == b.other && a.changes == b.changes;
}

/// Schema changes often come in a file of their own, so only time places them among the rows.
void orderStatementsByTime(LogContents& log) {
  const auto timeOf = [](const LoggedStatement& statement) { return statement.origin.time; };
  std::vector<std::size_t> order(log.statements.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return timeOf(log.statements[index]); });
  std::vector<LoggedStatement> sorted;
  std::vector<std::size_t> indexes;
  for (const std::size_t index : order) {
    LoggedStatement& statement = log.statements[index];
    const auto together = std::ranges::equal_range(sorted, timeOf(statement), {}, timeOf);
    if (std::ranges::any_of(together, [&](const LoggedStatement& other) { return repeats(statement, other); }))
      continue;
    sorted.push_back(std::move(statement));
    indexes.push_back(index);
  }
  log.statements = std::move(sorted);
  if (log.statements.empty()) return;
  for (LoggedRow& row : log.rows) {
    auto next = std::ranges::lower_bound(log.statements, row.origin.time, {}, timeOf);
    const auto cameFirst = [&](const LoggedStatement& statement) {
      if (statement.origin.part != row.origin.part) return true;
      return indexes[&statement - log.statements.data()] < row.turn;
    };
    while (next != log.statements.end() && timeOf(*next) == row.origin.time && cameFirst(*next)) ++next;
    row.turn = static_cast<std::uint32_t>(next - log.statements.begin());
  }
}

class JsonSource : public LogSource {
 public:
  explicit JsonSource(const LogOptions& options) : options_(&options) {}

  void scan(const TableFilter& isWanted, LogContents& log, Progress& progress) override {
    struct alignas(64) Slot {
      BlockReader reader;
      Buffer<char> text;
      TextBlocks::Block lines;
      std::uint32_t part = 0;
    };
    std::deque<Slot> slots;
    while (slots.size() < pipelineSlots())
      slots.emplace_back(BlockReader(*options_, isWanted, log.files, log.text.emplace_back()));
    // Room that is never written costs nothing, and growing would copy it all.
    constexpr qint64 smallMessage = 200;
    log.rows.reserve(std::accumulate(log.files.paths.cbegin(), log.files.paths.cend(), qint64{0},
                                     [](qint64 rows, const QString& path) {
                                       return std::min<qint64>(1 << 24, rows + QFileInfo(path).size() / smallMessage);
                                     }));
    std::optional<TextBlocks> file;
    std::uint32_t opened = 0;
    const auto produce = [&](std::size_t number) {
      Slot& slot = slots[number];
      while (!file || (slot.lines = file->next(slot.text)).size == 0) {
        if (opened == log.files.paths.size()) return false;
        const QString& path = log.files.paths[opened++];
        progress.begin(say("Reading %1", QFileInfo(path).fileName()));
        file.emplace(TextStream(openInput(path), options_->encoding)).start({',', '\n', false}, 0);
      }
      slot.part = opened - 1;
      progress.report(file->stream().bytesRead(), file->stream().fileSize());
      return true;
    };
    runPipeline(
        produce,
        [&](std::size_t number) {
          Slot& slot = slots[number];
          slot.reader.read({slot.text.data(), slot.lines.size}, slot.lines, slot.part);
        },
        [&](std::size_t number) { collect(slots[number].reader.found(), log); });
    orderStatementsByTime(log);
  }

 private:
  void collect(BlockContents& block, LogContents& log) {
    std::map<const RowShape*, const RowShape*> kept;
    for (const RowShape& shape : block.shapes) {
      const auto known = std::find(log.shapes.rbegin(), log.shapes.rend(), shape);
      kept[&shape] = known == log.shapes.rend() ? &log.shapes.emplace_back(shape) : &*known;
    }
    for (std::pair<const RowShape*, const RowShape*> latest{}; LoggedRow row : block.rows) {
      if (row.shape != latest.first) latest = *kept.find(row.shape);
      row.shape = latest.second;
      row.turn += static_cast<std::uint32_t>(log.statements.size());
      log.rows.push_back(row);
    }
    std::ranges::move(block.statements, std::back_inserter(log.statements));
    for (const auto& [name, tally] : block.tables) log.tables[name].add(tally.changes, tally.span);
    log.notices += block.notices;
    log.hidesNulls = log.hidesNulls || block.tool == Tool::Maxwell;
    log.tellsFloats = log.tellsFloats && (block.rows.empty() || block.tool == Tool::Canal);
    if (block.tool == Tool::Canal) log.format = say("Canal JSON");
    if (block.tool == Tool::Maxwell) log.format = say("Maxwell JSON");
    if (block.tool == Tool::Debezium) log.format = say("Debezium JSON");
    if (block.lacksTypes && !std::exchange(lacksTypes_, true)) {
      log.notices << (block.tool == Tool::Debezium
                          ? say("This log gives no types, so dates stay numbers and decimals stay Base64. Give the "
                                "table's CREATE TABLE with --schema.")
                          : say("This log gives no types, so a TIMESTAMP stays in UTC and binary stays Base64. Give "
                                "the table's CREATE TABLE with --schema."));
    }
  }

  const LogOptions* options_;
  bool lacksTypes_ = false;
};

}  // namespace

bool looksLikeJsonLog(std::string_view head) {
  constexpr int mostLines = 200;
  const std::string padded = std::string(head) + std::string(scanPadding, ' ');
  std::string_view rest(padded.data(), head.size());
  MessageParser parser;
  for (int count = 0; count < mostLines && !rest.empty(); ++count) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    try {
      if (parser.parse(trimmed(line)).facts.tool != Tool::None) return true;
    } catch (const NotJson&) {
      // A message may be spread over lines, or run on past the head. Reading it will tell.
      const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
      return has("\"isDdl\"") || (has("\"before\"") && has("\"after\""));
    }
  }
  return false;
}

std::unique_ptr<LogSource> jsonSource(const LogOptions& options) { return std::make_unique<JsonSource>(options); }

}  // namespace zl
